# Aiming has its own clips, made for half speed. The game would lower the top speed; here the
# stick does.
graph: ../lyra.graph.yaml
duration: 6s
timeline:
  - {at: 0s, set: {aiming: true}}
  - {at: 0.5s, move: [0, 0.5]}
  - {at: 3s, move: [0, -0.5]}
  - {at: 5s, move: [0, 0]}
expect:
  - {at: 0.4s, that: weight(aim_idle) == 1}
  - {at: 1s, that: weight(aim_start_right) == 1}
  - {at: 2.9s, that: weight(aim_cycle_right) == 1}
  - {at: 3.4s, that: weight(aim_pivot_right) == 1}
  - {at: 4.9s, that: weight(aim_cycle_left) == 1}
  - {at: 5.4s, that: weight(aim_stop_left) == 1}
