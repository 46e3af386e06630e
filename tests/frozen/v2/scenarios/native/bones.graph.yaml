skeleton: model.gltf
movement: none
parameters: {go: false, layer: 0.0}
root_motion: {bone: Hips}
blend_profiles:
  Quick: {mode: time_factor, bones: [{subtree: "mixamo:Spine", factor: 0.5}]}
clips:
  idle: {gltf: model.gltf, animation: Idle-loop, loop: true}
  walk: {gltf: model.gltf, animation: LoopWalk, loop: true, notifies: [{name: step, at: 0.1}]}
  nod: {gltf: model.gltf, animation: 2, loop: true}
root:
  blend2:
    a:
      machine:
        states: {Idle: {clip: idle}, Walk: {clip: walk}}
        transitions:
          - {from: Idle, to: Walk, when: go, duration: 0.3, profile: Quick}
          - {from: Walk, to: Idle, when: not go, duration: 0.3, blend: inertial}
    b: {clip: nod}
    amount: layer
    filter: [{subtree: "mixamo:Spine", depth: 2}, {bone: Tail, weight: 0.5}]
