# Push the stick forward, then let go.
graph: hero.graph.yaml
duration: 3s
timeline:
  - {at: 0.5s, move: [1, 0]}
  - {at: 2s, move: [0, 0]}
expect:  # What must hold even after a difference is approved.
  - {sequence: [Idle, Run, Idle]}
  - {at: 1s, state: Run}
