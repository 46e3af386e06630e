# A crouch has its own turns, and narrower limits.
graph: ../lyra.graph.yaml
duration: 3s
timeline:
  - {at: 0.2s, crouch: true}
  - {at: 1s, yaw: -120}
expect:
  - {at: 1s, that: root_yaw_offset == 80}
  - {at: 1.5s, that: weight(crouch_turn_left) == 1}
