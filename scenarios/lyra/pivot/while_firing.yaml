# The upper-body layers lie over the machines, so a pivot neither restarts nor disturbs them.
graph: ../lyra.graph.yaml
duration: 4s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 2s, set: {firing: true}}
  - {at: 2.5s, move: [-1, 0]}
expect:
  - {sequence: [Start, Cycle, Pivot, Cycle], machine: locomotion}
  - {always: Rifle.hip_fire_weight == 1, from: 2.2s}
  - {at: 3s, that: weight(jog_pivot_forward) == 1}
