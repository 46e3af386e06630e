# A jump from standing passes through every air state, and lands on its 62nd tick.
graph: ../lyra.graph.yaml
duration: 2s
timeline:
  - {at: 30f, jump: true}
expect:
  - {sequence: [Idle, JumpStart, JumpStartLoop, JumpApex, FallLoop, FallLand, Idle], machine: locomotion}
  - {at: 90f, state: FallLand}
  - {at: 91f, state: Idle, machine: locomotion}
record: {curves: [GroundDistance]}
