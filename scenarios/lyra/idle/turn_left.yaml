# Past 50 degrees the feet catch up: the turn clip gives the root yaw offset back as it plays.
graph: ../lyra.graph.yaml
duration: 2.5s
timeline:
  - {at: 0.5s, yaw: -90, over: 0.2s}
expect:
  - {sequence: [Idle, TurnInPlaceRotation, TurnInPlaceRecovery, Idle], machine: Rifle.idle}
  - {at: 1s, that: weight(jog_turn_left) == 1}
  - {at: 2.4s, that: abs(root_yaw_offset) < 3}
sweep: {rate: [30, 60, 144]}
