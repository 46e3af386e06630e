# A random tree of grouped machines, under random requests.
graph: scene.tscn
tree: AnimationTree
rate: 4
duration: 40f
timeline:
  - at: 0f
    set: {speed: 1.4, grounded: false}
  - at: 4f
    set: {speed: 0.96, grounded: false}
  - at: 4f
    travel: s1/s0
  - at: 8f
    travel: s0
  - at: 11f
    travel: s0
  - at: 11f
    travel: s1
  - at: 12f
    start: s1/s2
  - at: 14f
    set: {speed: 2.32, grounded: false}
  - at: 18f
    travel: s0
  - at: 18f
    stop: {machine: parameters/playback}
  - at: 18f
    set: {speed: 1.36, grounded: true}
  - at: 23f
    next: {machine: parameters/playback}
  - at: 23f
    travel: s1/s2
  - at: 28f
    set: {speed: 0.08, grounded: false}
  - at: 30f
    next: {machine: parameters/playback}
  - at: 33f
    start: s0
  - at: 34f
    travel: s3
