# A second turn cuts the first one's recovery short, and may go the other way.
graph: ../lyra.graph.yaml
duration: 3.5s
timeline:
  - {at: 0.5s, yaw: 90}
  - {at: 1.4s, yaw: 0}
expect:
  - sequence: [Idle, TurnInPlaceRotation, TurnInPlaceRecovery, TurnInPlaceRotation, TurnInPlaceRecovery, Idle]
    machine: Rifle.idle
  - {at: 1.8s, that: weight(jog_turn_left) == 1}
  - {at: 3.4s, that: abs(root_yaw_offset) < 3}
