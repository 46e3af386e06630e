# Each direction has its own start, cycle and stop.
graph: ../lyra.graph.yaml
duration: 4.5s
timeline:
  - {at: 0.5s, move: [-1, 0]}
  - {at: 3s, move: [0, 0]}
expect:
  - {at: 1s, that: weight(jog_start_backward) == 1}
  - {at: 2.9s, that: weight(jog_cycle_backward) == 1}
  - {at: 3.5s, that: weight(jog_stop_backward) == 1}
