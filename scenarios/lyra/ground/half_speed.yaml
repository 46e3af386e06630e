# At half speed the jog plays at its lowest rate, 0.8, and the stride is halved.
graph: ../lyra.graph.yaml
duration: 4s
timeline:
  - {at: 0s, move: [0.5, 0]}
expect:
  - {at: 3.9s, that: weight(Cycle) == 1 and abs(stride_scale - 0.5) < 0.001}
record: {variables: [stride_scale]}
