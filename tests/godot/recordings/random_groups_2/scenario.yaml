# A random tree of grouped machines, under random requests.
graph: scene.tscn
tree: AnimationTree
rate: 4
duration: 40f
timeline:
  - at: 0f
    set: {parameters/s0/blend_position: [0, -0.5]}
  - at: 1f
    set: {parameters/conditions/c0: false}
  - at: 6f
    travel: s2
  - at: 12f
    travel: s2
  - at: 12f
    stop: {machine: parameters/playback}
  - at: 12f
    travel: s1
  - at: 12f
    travel: s3
  - at: 15f
    set: {parameters/s0/blend_position: [-0.5, 0.0]}
  - at: 15f
    travel: s1
  - at: 16f
    set: {parameters/s0/blend_position: [0.0, -0.6]}
  - at: 18f
    start: s3
  - at: 18f
    set: {parameters/conditions/c0: true}
  - at: 19f
    set: {parameters/conditions/c0: true}
  - at: 20f
    next: {machine: parameters/playback}
  - at: 24f
    start: s3
  - at: 25f
    travel: s1
  - at: 30f
    travel: s0
  - at: 31f
    travel: s2
  - at: 31f
    set: {parameters/s0/blend_position: [-0.8, -0.5]}
