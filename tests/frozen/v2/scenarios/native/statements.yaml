graph: statements.graph.yaml
duration: 2.5s
timeline:
  - {at: 0.1s, move: [0, 1]}
  - {at: 1s, move: [0, 0]}
expect:
  - {sequence: [Idle, Cycle, Stop, Idle]}
  - {same_at_every_rate: states}
record: {variables: all}
sweep: {rate: [30, 144]}
