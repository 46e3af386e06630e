# The offset stops at -120 degrees, so a half turn drags the mesh round by the other 60.
graph: ../lyra.graph.yaml
duration: 2.5s
timeline:
  - {at: 0.5s, yaw: 179}
expect:
  - {at: 0.5s, that: root_yaw_offset == -120}
  - {at: 1s, that: weight(jog_turn_right) == 1}
  - {at: 2.4s, that: abs(root_yaw_offset + 30) < 3}
