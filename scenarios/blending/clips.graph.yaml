# The mannequin's cycles. In each, the left foot lands 10% of the way through, and the right at 60%.
clips:
  idle: {gltf: ../lyra/mannequin.glb, animation: jog_idle, loop: true}
  walk:
    gltf: ../lyra/mannequin.glb
    animation: walk_cycle_forward
    loop: true
    notifies: [{name: foot_l, at: 0.1}, {name: foot_r, at: 0.6}]
  run:
    gltf: ../lyra/mannequin.glb
    animation: jog_cycle_forward
    loop: true
    notifies: [{name: foot_l, at: 0.0666}, {name: foot_r, at: 0.4}]
