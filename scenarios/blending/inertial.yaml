# Only one clip ever plays, yet the foot in the golden comes to rest without a jump.
graph: inertial.graph.yaml
duration: 1s
timeline:
  - {at: 0.35s, set: {halt: true}}
expect:
  - {at: 0.35s, that: weight(Idle) == 1}
budget: {active_clips: 1}
record: {bones: [foot_l]}
