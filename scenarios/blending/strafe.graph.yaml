# Eight runs on an octagon around an idle.
clips:
  idle: {gltf: ../lyra/mannequin.glb, animation: jog_idle, loop: true}
  forward: &run {gltf: ../lyra/mannequin.glb, animation: jog_cycle_forward, loop: true}
  forward_right: {<<: *run, animation: jog_cycle_forward_right}
  right: {<<: *run, animation: jog_cycle_right}
  backward_right: {<<: *run, animation: jog_cycle_backward_right}
  backward: {<<: *run, animation: jog_cycle_backward}
  backward_left: {<<: *run, animation: jog_cycle_backward_left}
  left: {<<: *run, animation: jog_cycle_left}
  forward_left: {<<: *run, animation: jog_cycle_forward_left}
movement: none
parameters: {ahead: 0, aside: 0}
root:
  blend_space_2d:
    x: ahead
    y: aside
    sync: true
    points:
      - {at: [0, 0], clip: idle}
      - {at: [1, 0], clip: forward}
      - {at: [0.7, 0.7], clip: forward_right}
      - {at: [0, 1], clip: right}
      - {at: [-0.7, 0.7], clip: backward_right}
      - {at: [-1, 0], clip: backward}
      - {at: [-0.7, -0.7], clip: backward_left}
      - {at: [0, -1], clip: left}
      - {at: [0.7, -0.7], clip: forward_left}
