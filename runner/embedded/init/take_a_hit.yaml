# One hit while standing, and one while running.
graph: hero.graph.yaml
duration: 4s
timeline:
  - {at: 0.5s, set: {hit: true}, for: 1f}
  - {at: 1.5s, move: [1, 0]}
  - {at: 2.3s, set: {hit: true}, for: 1f}
expect:
  - {sequence: [Idle, Hit, Idle, Run, Hit, Run]}
  - {after: hit, within: 0.1s, that: weight(flinch) > 0.9}
