# A turn takes over from an idle break.
graph: ../lyra.graph.yaml
duration: 9s
timeline:
  - {at: 7s, yaw: 90}
expect:
  - {sequence: [Idle, IdleBreak, TurnInPlaceRotation, TurnInPlaceRecovery, Idle], machine: Rifle.idle}
