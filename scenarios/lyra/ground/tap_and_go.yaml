# Letting go during the start stops at once, and pushing during the stop starts again.
graph: ../lyra.graph.yaml
duration: 2s
timeline:
  - {at: 0.2s, move: [1, 0]}
  - {at: 0.6s, move: [0, 0]}
  - {at: 1s, move: [0, 1]}
expect:
  - {sequence: [Idle, Start, Stop, Start], machine: locomotion}
  - {at: 1.5s, that: weight(jog_start_right) == 1}
