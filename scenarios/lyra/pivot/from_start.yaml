# Start is a pivot source too.
graph: ../lyra.graph.yaml
duration: 1.5s
timeline:
  - {at: 0.2s, move: [0, -1]}
  - {at: 0.8s, move: [0, 1]}
expect:
  - {sequence: [Idle, Start, Pivot], machine: locomotion}
  - {at: 1.2s, that: weight(jog_pivot_left) == 1}
