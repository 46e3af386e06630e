# Directions go by where the character faces: facing along +Y, the world's +X is on its left.
graph: ../lyra.graph.yaml
duration: 4.5s
start: {yaw: 90}
timeline:
  - {at: 0.5s, move: [1, 0]}
  - {at: 3s, move: [0, 0]}
expect:
  - {at: 1s, that: weight(jog_start_left) == 1}
  - {at: 2.9s, that: weight(jog_cycle_left) == 1}
  - {at: 3.5s, that: weight(jog_stop_left) == 1}
