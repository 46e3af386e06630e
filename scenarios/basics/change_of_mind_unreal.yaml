# The same under the unreal semantics, which shorten the way back to a state that still has weight.
graph: fighter_unreal.graph.yaml
duration: 1s
timeline:
  - {at: 30f, set: {pace: 0.3}, for: 3f}
expect:
  - {sequence: [Idle, Walk, Idle]}
  - {at: 35f, that: weight(Idle) == 1}
