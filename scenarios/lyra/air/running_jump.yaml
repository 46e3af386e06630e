# With the stick held, a landing goes straight into the cycle.
graph: ../lyra.graph.yaml
duration: 4s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 2.5s, jump: true}
expect:
  - {sequence: [Start, Cycle, JumpStart, JumpStartLoop, JumpApex, FallLoop, FallLand, Cycle], machine: locomotion}
