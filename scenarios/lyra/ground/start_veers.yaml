# A forward start does not suit a run to the side, so the cycle takes over early.
graph: ../lyra.graph.yaml
duration: 1.5s
timeline:
  - {at: 0.2s, move: [1, 0]}
  - {at: 0.6s, move: [0, 1]}
expect:
  - {sequence: [Idle, Start, Cycle], machine: locomotion}
  - {at: 1.1s, that: weight(jog_cycle_right) == 1}
