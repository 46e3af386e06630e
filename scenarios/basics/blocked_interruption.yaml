# An attack may not interrupt the fade into a hit reaction. The trace says that it was blocked, and
# the one-tick press is lost.
graph: fighter.graph.yaml
duration: 1.5s
timeline:
  - {at: 30f, set: {hit: true}, for: 1f}
  - {at: 32f, set: {attack: true}, for: 1f}
expect:
  - {sequence: [Idle, Hit, Idle]}
