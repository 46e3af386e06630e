# Idle to Walk is interrupted by Walk to Run. The older fade goes on beneath the newer, and three
# clips play at once.
graph: fighter.graph.yaml
duration: 1s
timeline:
  - {at: 30f, set: {pace: 0.3}}
  - {at: 36f, set: {pace: 1}}
expect:
  - {sequence: [Idle, Walk, Run]}
  - {at: 38f, that: depth == 2 and weight(Run) == 0.25}
  - {at: 38f, that: weight(Walk) == 0.75 * 0.75 and weight(Idle) == 0.25 * 0.75}
  - {at: 47f, that: weight(Run) == 1}
