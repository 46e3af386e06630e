# A fall has no take-off. It loops until the ground is 2 m away, then matches the landing to it.
graph: ../lyra.graph.yaml
duration: 2s
start: {position: [0, 0, 1000]}
expect:
  - {sequence: [JumpApex, FallLoop, FallLand, Idle], machine: locomotion}
  - {never: in_state(FallLand) and position.z >= 200}
  - {after: position.z < 200, within: 0s, that: in_state(FallLand)}
