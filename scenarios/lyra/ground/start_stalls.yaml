# A start that gets nowhere gives way to the cycle after 0.15 s.
graph: ../lyra.graph.yaml
duration: 0.8s
timeline:
  - {at: 12f, move: [0.02, 0]}
expect:
  - {at: 21f, state: Start}
  - {at: 22f, state: Cycle}
