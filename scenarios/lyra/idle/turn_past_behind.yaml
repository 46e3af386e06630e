# An offset of 175 degrees is 65 from the limit of -120 and 75 from that of 100, so it takes the first.
graph: ../lyra.graph.yaml
duration: 1s
timeline:
  - {at: 0.5s, yaw: -175}
expect:
  - {at: 0.5s, that: root_yaw_offset == -120}
  - {at: 0.8s, that: weight(jog_turn_right) == 1}
