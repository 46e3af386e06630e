# Part of lyra.graph.yaml: what lies over locomotion: the lean, the landing recovery and hip fire.
variables:
  lean_angle: 0
  time_since_shot: 9999

update:
  - lean_angle = yaw_delta / dt * if(crouching or aiming, 0.025, 0.0375)
  - time_since_shot = if(firing, 0, time_since_shot + dt)

nodes:
  lean:
    blend_space_1d:
      x: lean_angle
      weight_speed: 3
      rate: 0  # they are poses
      points:
        - {at: -20, clip: lean_left, ignore_for_auto: true}
        - {at: 0, clip: lean_center, ignore_for_auto: true}
        - {at: 20, clip: lean_right, ignore_for_auto: true}

implementations:
  OverlayLayers:
    abstract: true
    variables:
      time_falling: 0
      recovery_alpha: 0
      hip_fire_weight: 0

    update:
      - time_falling = if(falling, time_falling + dt, if(jumping, 0, time_falling))
      - if: if(crouching, not raise_weapon_when_crouched, aiming and on_ground)
        then: hip_fire_weight = 0
        else:
          if: time_since_shot < 0.5 or aiming or curve(applyHipfireOverridePose) > 0
          then: hip_fire_weight = 1
          else: hip_fire_weight -= hip_fire_weight * min(dt, 1)

    layers:
      hip_fire:
        blend2:
          a: {input_pose: body}
          b: {clip: hip_fire_pose}
          amount: hip_fire_weight
          filter: [{subtree: spine}]

      landing:
        machine:
          name: landing
          entry: Identity
          states:
            Identity: {rest: true}
            AirIdentity: {rest: true}
            LandRecovery:
              on_relevant: recovery_alpha = map_range(time_falling, 0, 0.4, 0.1, 1) * if(crouching, 0.5, 1)
              blend2:
                a: {rest: true}
                b: {clip: land_recovery}
                amount: recovery_alpha
          transitions:
            - {from: Identity, to: AirIdentity, when: not on_ground, duration: 0}
            - {from: AirIdentity, to: LandRecovery, when: on_ground}
            - {id: recovery_jumped, from: LandRecovery, to: Identity, when: not on_ground}
            - {id: recovery_finished, from: LandRecovery, to: Identity, auto: true, priority: 2}
