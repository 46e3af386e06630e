# A change of stance ends a pivot.
graph: ../lyra.graph.yaml
duration: 3.5s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 2.5s, move: [-1, 0]}
  - {at: 2.9s, crouch: true}
expect:
  - {at: 2.9s, state: Cycle}
  - {at: 3.2s, that: weight(crouch_cycle_backward) == 1}
