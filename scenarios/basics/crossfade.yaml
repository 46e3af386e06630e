# A 0.2 s fade takes exactly 12 ticks, and advances in the tick that starts it.
graph: fighter.graph.yaml
duration: 1s
timeline:
  - {at: 30f, set: {pace: 0.3}}
expect:
  - {at: 30f, that: weight(Walk) == 1 / 12}
  - {at: 40f, that: depth == 1}
  - {at: 41f, that: depth == 0 and weight(Walk) == 1}
