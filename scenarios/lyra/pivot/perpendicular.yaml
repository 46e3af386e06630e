# Veering to the side ends a pivot, long before its clip would.
graph: ../lyra.graph.yaml
duration: 3.5s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 2.5s, move: [-1, 0]}
  - {at: 2.8s, move: [0, 1]}
expect:
  - {sequence: [Start, Cycle, Pivot, Cycle], machine: locomotion}
  - {at: 3.3s, that: weight(jog_cycle_right) == 1}
  - {notify: TransitionToLocomotion, count: 0}
