# A reload over a run, from the spine up.
include: clips.graph.yaml
movement: none
parameters: {reloading: false}
clips:
  reload: {gltf: ../lyra/mannequin.glb, notifies: [{name: magazine_in, at: 1}]}
root:
  one_shot:
    base: {clip: run}
    shot: {clip: reload}
    fire: reloading
    fade_in: 0.2
    fade_out: 0.2
    filter: [{subtree: spine}]
