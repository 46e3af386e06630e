# The stick to the right of where the character faces chooses the right-hand clips.
graph: ../lyra.graph.yaml
duration: 4.5s
timeline:
  - {at: 0.5s, move: [0, 1]}
  - {at: 3s, move: [0, 0]}
expect:
  - {at: 1s, that: weight(jog_start_right) == 1}
  - {at: 2.9s, that: weight(jog_cycle_right) == 1}
  - {at: 3.5s, that: weight(jog_stop_right) == 1}
