# A new weapon outranks letting go in the same tick.
graph: ../lyra.graph.yaml
duration: 3.2s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 2.5s, move: [-1, 0]}
  - {at: 2.9s, move: [0, 0], link: Pistol}
expect:
  - {sequence: [Start, Cycle, Pivot, Cycle, Stop], machine: locomotion}
  - {at: 2.9s, that: weight(Cycle) == 1}
