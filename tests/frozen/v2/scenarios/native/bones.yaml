graph: bones.graph.yaml
rate: 30
duration: 2s
timeline:
  - {at: 0.2s, set: {go: true}, for: 1s}
  - {at: 0.5s, set: {layer: 0.8}, over: 0.3s}
expect:
  - {sequence: [Idle, Walk, Idle]}
record: {movement: false, root_motion: true, bones: ["mixamo:Spine", Tail]}
tolerance: {bone: 0.001}
