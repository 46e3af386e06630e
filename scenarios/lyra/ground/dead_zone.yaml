# The forward cycle holds up to 65 degrees off, but comes back only within 55, so a heading near
# the border does not flip between clips. Orientation warping makes up the angle.
graph: ../lyra.graph.yaml
duration: 4.5s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 2.5s, yaw: -62}
  - {at: 3s, yaw: -68}
  - {at: 3.5s, yaw: -58}
  - {at: 4s, yaw: -52}
expect:
  - {at: 2.9s, that: weight(jog_cycle_forward) == 1 and orientation_angle == 62}
  - {at: 3.4s, that: weight(jog_cycle_right) == 1 and orientation_angle == -22}
  - {at: 3.9s, that: weight(jog_cycle_right) == 1}
  - {at: 4.4s, that: weight(jog_cycle_forward) == 1}
record: {variables: [orientation_angle]}
