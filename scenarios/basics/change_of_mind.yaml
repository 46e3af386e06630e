# Going back to a state that still has weight takes the whole 0.2 s, and does not restart its clip.
graph: fighter.graph.yaml
duration: 1s
timeline:
  - {at: 30f, set: {pace: 0.3}, for: 3f}
expect:
  - {sequence: [Idle, Walk, Idle]}
  - {at: 43f, that: weight(Idle) < 1}
  - {at: 44f, that: weight(Idle) == 1}
