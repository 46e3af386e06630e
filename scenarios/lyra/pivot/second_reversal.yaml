# Each further reversal restarts the pivot in the machine's other state.
graph: ../lyra.graph.yaml
duration: 5s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 2.5s, move: [-1, 0]}
  - {at: 3s, move: [1, 0]}
  - {at: 3.5s, move: [-1, 0]}
expect:
  - {sequence: [Start, Cycle, Pivot, Cycle], machine: locomotion}
  - {sequence: [A, B, A], machine: Rifle.pivot}
  - {at: 3.3s, that: weight(jog_pivot_backward) == 1}
  - {at: 3.8s, that: weight(jog_pivot_forward) == 1}
sweep: {rate: [30, 60, 144]}
