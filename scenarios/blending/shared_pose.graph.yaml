# Two states share the legs' cached pose. A linked layer aims over it in mesh space.
include: clips.graph.yaml
semantics: unreal
movement: none
parameters: {pace: 0, alert: false, pitch: 0}
clips:
  reload: {gltf: ../lyra/mannequin.glb, curves: {Reach: [[0, 0, 0], [1, 1, 0]]}}
nodes:
  legs:
    multi_blend:
      inputs:
        - {weight: "smooth(1 - pace, 8)", random: {clips: [{clip: idle, rate: [2, 4]}], blend_in: 0.2}}
        - {weight: "smooth(pace, 8)", clip: run}
implementations:
  Rifle:
    blend_in: 0.15
    variables: {raised: 0}
    update: raised = move_toward(raised, 1, 4 * dt)
    layers:
      arms:
        aim_offset:
          base: {input_pose: body}
          x: pitch
          points: [{at: 0, clip: idle}, {at: 90, evaluate: {clip: reload, time: 0.5}}]
          reference: idle
          amount: raised
          filter: [{subtree: spine}]
  Torch:
    layers:
      arms:
        blend2: {a: {input_pose: body}, b: {clip: reload}, amount: 1, space: mesh, filter: [{subtree: spine}, Reach]}
linked: Rifle
root:
  layer:
    name: arms
    inputs:
      body:
        machine:
          states:
            Calm: {cached: legs}
            Alert: {modify_curve: {input: {cached: legs}, curves: {Tension: 1}}}
          transitions:
            - {from: Calm, to: Alert, when: alert, duration: 0.4}
            - {from: Alert, to: Calm, when: not alert}
