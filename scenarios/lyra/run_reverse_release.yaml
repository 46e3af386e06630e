# The whole story: set off, run, turn back, let go. It reads the same at any frame rate.
graph: lyra.graph.yaml
duration: 7s
timeline:
  - {at: 0.5s, move: [1, 0]}
  - {at: 3s, move: [-1, 0]}
  - {at: 5s, move: [0, 0]}
expect:
  - {sequence: [Idle, Start, Cycle, Pivot, Cycle, Stop, Idle], machine: locomotion}
  - {at: 2.9s, that: weight(jog_cycle_forward) == 1}
  - {at: 3.4s, that: weight(jog_pivot_forward) == 1}
  - {at: 4.9s, that: weight(jog_cycle_backward) == 1}
  - {at: 5.4s, that: weight(jog_stop_backward) == 1}
sweep: {rate: [30, 60, 144]}
record: {movement: true}
