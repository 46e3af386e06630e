# Two rules pass in one tick, and the lower priority number wins.
graph: fighter.graph.yaml
duration: 1s
timeline:
  - {at: 0.5s, set: {pace: 0.3, attack: true}}
expect:
  - {sequence: [Idle, Attack]}
