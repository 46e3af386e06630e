# Written by tools/mannequin/generate.py. Lengths and bone tracks come from the glTF file.
# Clips that differ only in direction share their timing through YAML anchors.
clips:
  # Standing
  jog_idle: {gltf: mannequin.glb, animation: jog_idle, loop: true}
  aim_idle: {gltf: mannequin.glb, animation: aim_idle, loop: true}
  crouch_idle: {gltf: mannequin.glb, animation: crouch_idle, loop: true}
  break_look_around: {gltf: mannequin.glb, animation: break_look_around}
  break_stretch: {gltf: mannequin.glb, animation: break_stretch}
  crouch_enter: {gltf: mannequin.glb, animation: crouch_enter}
  crouch_exit: {gltf: mannequin.glb, animation: crouch_exit}
  jog_turn_left: &jog_turn_left
    gltf: mannequin.glb
    animation: jog_turn_left
    notifies: [{name: foot_l, at: 0.2333}, {name: foot_r, at: 0.4666}, {name: foot_l, at: 0.7}]
    curves:
      RemainingTurnYaw: [[0, -90], [0.1, -90], [0.2, -80.64], [0.3, -58.32], [0.4, -31.68], [0.5, -9.36], [0.6, 0]]
      TurnYawWeight: [[0, 1], [0.6333, 1], [0.6333, 0]]
  jog_turn_right: &jog_turn_right
    gltf: mannequin.glb
    animation: jog_turn_right
    notifies: [{name: foot_r, at: 0.2333}, {name: foot_l, at: 0.4666}, {name: foot_r, at: 0.7}]
    curves:
      RemainingTurnYaw: [[0, 90], [0.1, 90], [0.2, 80.64], [0.3, 58.32], [0.4, 31.68], [0.5, 9.36], [0.6, 0]]
      TurnYawWeight: [[0, 1], [0.6333, 1], [0.6333, 0]]
  crouch_turn_left: {<<: *jog_turn_left, animation: crouch_turn_left}
  crouch_turn_right: {<<: *jog_turn_right, animation: crouch_turn_right}

  # Moving: jog
  jog_start_forward: &jog_start_forward
    gltf: mannequin.glb
    animation: jog_start_forward
    notifies: [{name: foot_l, at: 0.2}, {name: foot_r, at: 0.5333}, {name: foot_l, at: 0.8666},
               {name: foot_r, at: 1.2}, {name: foot_l, at: 1.5333}, {name: foot_r, at: 1.8666}]
    markers: [{name: left, at: 0.2}, {name: right, at: 0.5333}, {name: left, at: 0.8666},
              {name: right, at: 1.2}, {name: left, at: 1.5333}, {name: right, at: 1.8666}]
    curves:
      Distance: [[0, 0], [0.1, 6], [0.2, 24], [0.3, 54], [0.4, 96], [0.5, 150], [2, 1050]]
  jog_start_backward: {<<: *jog_start_forward, animation: jog_start_backward}
  jog_start_left: {<<: *jog_start_forward, animation: jog_start_left}
  jog_start_right: {<<: *jog_start_forward, animation: jog_start_right}
  jog_cycle_forward: &jog_cycle_forward
    gltf: mannequin.glb
    animation: jog_cycle_forward
    loop: true
    root_distance: 400
    notifies: [{name: foot_l, at: 0.0666}, {name: foot_r, at: 0.4}]
    markers: [{name: left, at: 0.0666}, {name: right, at: 0.4}]
  jog_cycle_backward: {<<: *jog_cycle_forward, animation: jog_cycle_backward}
  jog_cycle_left: {<<: *jog_cycle_forward, animation: jog_cycle_left}
  jog_cycle_right: {<<: *jog_cycle_forward, animation: jog_cycle_right}
  jog_stop_forward: &jog_stop_forward
    gltf: mannequin.glb
    animation: jog_stop_forward
    notifies: [{name: foot_l, at: 0.3333}, {name: foot_r, at: 0.6}]
    markers: [{name: left, at: 0.3333}, {name: right, at: 0.6}]
    curves:
      Distance: [[0, -120], [0.1, -67.5], [0.2, -30], [0.3, -7.5], [0.4, 0], [1.5, 0]]
  jog_stop_backward: {<<: *jog_stop_forward, animation: jog_stop_backward}
  jog_stop_left: {<<: *jog_stop_forward, animation: jog_stop_left}
  jog_stop_right: {<<: *jog_stop_forward, animation: jog_stop_right}
  jog_pivot_forward: &jog_pivot_forward
    gltf: mannequin.glb
    animation: jog_pivot_forward
    notifies: [{name: foot_l, at: 0.2666}, {name: foot_r, at: 0.5333}, {name: foot_l, at: 0.8666},
               {name: foot_r, at: 1.2}, {name: foot_l, at: 1.5333}, {name: TransitionToLocomotion, at: 0.9, until: 1.6}]
    markers: [{name: left, at: 0.2666}, {name: right, at: 0.5333}, {name: left, at: 0.8666},
              {name: right, at: 1.2}, {name: left, at: 1.5333}]
    curves:
      Distance: [[0, -90], [0.1, -40], [0.2, -10], [0.3, 0], [0.4, 6], [0.5, 24], [0.6, 54], [0.7, 96], [0.8, 150], [1.6, 630]]
  jog_pivot_backward: {<<: *jog_pivot_forward, animation: jog_pivot_backward}
  jog_pivot_left: {<<: *jog_pivot_forward, animation: jog_pivot_left}
  jog_pivot_right: {<<: *jog_pivot_forward, animation: jog_pivot_right}

  # Moving: aim
  aim_start_forward: &aim_start_forward
    gltf: mannequin.glb
    animation: aim_start_forward
    notifies: [{name: foot_l, at: 0.2}, {name: foot_r, at: 0.6}, {name: foot_l, at: 1},
               {name: foot_r, at: 1.4}, {name: foot_l, at: 1.8}]
    markers: [{name: left, at: 0.2}, {name: right, at: 0.6}, {name: left, at: 1},
              {name: right, at: 1.4}, {name: left, at: 1.8}]
    curves:
      Distance: [[0, 0], [0.1, 6], [0.2, 24], [0.3, 52.5], [2, 562.5]]
  aim_start_backward: {<<: *aim_start_forward, animation: aim_start_backward}
  aim_start_left: {<<: *aim_start_forward, animation: aim_start_left}
  aim_start_right: {<<: *aim_start_forward, animation: aim_start_right}
  aim_cycle_forward: &aim_cycle_forward
    gltf: mannequin.glb
    animation: aim_cycle_forward
    loop: true
    root_distance: 240
    notifies: [{name: foot_l, at: 0.0666}, {name: foot_r, at: 0.4666}]
    markers: [{name: left, at: 0.0666}, {name: right, at: 0.4666}]
  aim_cycle_backward: {<<: *aim_cycle_forward, animation: aim_cycle_backward}
  aim_cycle_left: {<<: *aim_cycle_forward, animation: aim_cycle_left}
  aim_cycle_right: {<<: *aim_cycle_forward, animation: aim_cycle_right}
  aim_stop_forward: &aim_stop_forward
    gltf: mannequin.glb
    animation: aim_stop_forward
    notifies: [{name: foot_l, at: 0.3333}, {name: foot_r, at: 0.6}]
    markers: [{name: left, at: 0.3333}, {name: right, at: 0.6}]
    curves:
      Distance: [[0, -60], [0.1, -33.75], [0.2, -15], [0.3, -3.75], [0.4, 0], [1.5, 0]]
  aim_stop_backward: {<<: *aim_stop_forward, animation: aim_stop_backward}
  aim_stop_left: {<<: *aim_stop_forward, animation: aim_stop_left}
  aim_stop_right: {<<: *aim_stop_forward, animation: aim_stop_right}
  aim_pivot_forward: &aim_pivot_forward
    gltf: mannequin.glb
    animation: aim_pivot_forward
    notifies: [{name: foot_l, at: 0.2666}, {name: foot_r, at: 0.5333}, {name: foot_l, at: 0.9333},
               {name: foot_r, at: 1.3333}, {name: TransitionToLocomotion, at: 0.9, until: 1.6}]
    markers: [{name: left, at: 0.2666}, {name: right, at: 0.5333}, {name: left, at: 0.9333},
              {name: right, at: 1.3333}]
    curves:
      Distance: [[0, -45], [0.1, -20], [0.2, -5], [0.3, 0], [0.4, 6], [0.5, 24], [0.6, 52.5], [1.6, 352.5]]
  aim_pivot_backward: {<<: *aim_pivot_forward, animation: aim_pivot_backward}
  aim_pivot_left: {<<: *aim_pivot_forward, animation: aim_pivot_left}
  aim_pivot_right: {<<: *aim_pivot_forward, animation: aim_pivot_right}

  # Moving: crouch
  crouch_start_forward: &crouch_start_forward
    gltf: mannequin.glb
    animation: crouch_start_forward
    notifies: [{name: foot_l, at: 0.2}, {name: foot_r, at: 0.6}, {name: foot_l, at: 1},
               {name: foot_r, at: 1.4}, {name: foot_l, at: 1.8}]
    markers: [{name: left, at: 0.2}, {name: right, at: 0.6}, {name: left, at: 1},
              {name: right, at: 1.4}, {name: left, at: 1.8}]
    curves:
      Distance: [[0, 0], [0.1, 6], [0.2, 24], [0.3, 52.5], [2, 562.5]]
  crouch_start_backward: {<<: *crouch_start_forward, animation: crouch_start_backward}
  crouch_start_left: {<<: *crouch_start_forward, animation: crouch_start_left}
  crouch_start_right: {<<: *crouch_start_forward, animation: crouch_start_right}
  crouch_cycle_forward: &crouch_cycle_forward
    gltf: mannequin.glb
    animation: crouch_cycle_forward
    loop: true
    root_distance: 240
    notifies: [{name: foot_l, at: 0.0666}, {name: foot_r, at: 0.4666}]
    markers: [{name: left, at: 0.0666}, {name: right, at: 0.4666}]
  crouch_cycle_backward: {<<: *crouch_cycle_forward, animation: crouch_cycle_backward}
  crouch_cycle_left: {<<: *crouch_cycle_forward, animation: crouch_cycle_left}
  crouch_cycle_right: {<<: *crouch_cycle_forward, animation: crouch_cycle_right}
  crouch_stop_forward: &crouch_stop_forward
    gltf: mannequin.glb
    animation: crouch_stop_forward
    notifies: [{name: foot_l, at: 0.3333}, {name: foot_r, at: 0.6}]
    markers: [{name: left, at: 0.3333}, {name: right, at: 0.6}]
    curves:
      Distance: [[0, -60], [0.1, -33.75], [0.2, -15], [0.3, -3.75], [0.4, 0], [1.5, 0]]
  crouch_stop_backward: {<<: *crouch_stop_forward, animation: crouch_stop_backward}
  crouch_stop_left: {<<: *crouch_stop_forward, animation: crouch_stop_left}
  crouch_stop_right: {<<: *crouch_stop_forward, animation: crouch_stop_right}
  crouch_pivot_forward: &crouch_pivot_forward
    gltf: mannequin.glb
    animation: crouch_pivot_forward
    notifies: [{name: foot_l, at: 0.2666}, {name: foot_r, at: 0.5333}, {name: foot_l, at: 0.9333},
               {name: foot_r, at: 1.3333}, {name: TransitionToLocomotion, at: 0.9, until: 1.6}]
    markers: [{name: left, at: 0.2666}, {name: right, at: 0.5333}, {name: left, at: 0.9333},
              {name: right, at: 1.3333}]
    curves:
      Distance: [[0, -45], [0.1, -20], [0.2, -5], [0.3, 0], [0.4, 6], [0.5, 24], [0.6, 52.5], [1.6, 352.5]]
  crouch_pivot_backward: {<<: *crouch_pivot_forward, animation: crouch_pivot_backward}
  crouch_pivot_left: {<<: *crouch_pivot_forward, animation: crouch_pivot_left}
  crouch_pivot_right: {<<: *crouch_pivot_forward, animation: crouch_pivot_right}

  # In the air
  jump_start:
    gltf: mannequin.glb
    animation: jump_start
    notifies: [{name: jump, at: 0.0333}]
  jump_start_loop: {gltf: mannequin.glb, animation: jump_start_loop, loop: true}
  jump_apex: {gltf: mannequin.glb, animation: jump_apex}
  fall_loop: {gltf: mannequin.glb, animation: fall_loop, loop: true}
  fall_land:
    gltf: mannequin.glb
    animation: fall_land
    curves:
      GroundDistance: [[0, -200], [0.4, 0]]

  # Upper body
  hip_fire: {gltf: mannequin.glb, animation: hip_fire, loop: true}
  reload:
    gltf: mannequin.glb
    animation: reload
    notifies: [{name: magazine_in, at: 1}]
    curves:
      applyHipfireOverridePose: [[0, 1]]

  # Pistol
  pistol_idle: {gltf: mannequin.glb, animation: pistol_idle, loop: true}
  pistol_hip_fire: {gltf: mannequin.glb, animation: pistol_hip_fire, loop: true}
  pistol_cycle_forward: &pistol_cycle_forward
    gltf: mannequin.glb
    animation: pistol_cycle_forward
    loop: true
    root_distance: 400
    notifies: [{name: foot_l, at: 0.0666}, {name: foot_r, at: 0.4}]
    markers: [{name: left, at: 0.0666}, {name: right, at: 0.4}]
  pistol_cycle_backward: {<<: *pistol_cycle_forward, animation: pistol_cycle_backward}
  pistol_cycle_left: {<<: *pistol_cycle_forward, animation: pistol_cycle_left}
  pistol_cycle_right: {<<: *pistol_cycle_forward, animation: pistol_cycle_right}

  # Additive
  lean_left: {gltf: mannequin.glb, animation: lean_left, loop: true}
  lean_center: {gltf: mannequin.glb, animation: lean_center, loop: true}
  lean_right: {gltf: mannequin.glb, animation: lean_right, loop: true}
  land_recovery:
    gltf: mannequin.glb
    animation: land_recovery
    notifies: [{name: foot_l, at: 0.0666}, {name: foot_r, at: 0.2666}]
