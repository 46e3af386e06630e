# Lyra does not wrap the angle between velocity and mesh. 170 degrees less an offset of -100 is 270,
# which counts as backward, though it points to the left.
graph: ../lyra.graph.yaml
duration: 1s
timeline:
  - {at: 29f, yaw: 100}
  - {at: 30f, move: [0, -1]}
expect:
  - {at: 30f, that: velocity_angle == 170 and root_yaw_offset == -100}
  - {at: 38f, that: weight(jog_start_backward) == 1}
  - {never: weight(jog_start_left) > 0}
