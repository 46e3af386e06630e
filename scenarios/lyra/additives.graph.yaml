# Part of lyra.graph.yaml: what is added over locomotion, the lean and the recovery from a landing.
variables:
  lean_angle: 0
  time_falling: 0
  recovery_alpha: 0

update:
  - lean_angle = yaw_delta / dt * if(crouching or aiming, 0.025, 0.0375)
  - time_falling = if(falling, time_falling + dt, if(jumping, 0, time_falling))

nodes:
  lean:
    blend_space_1d:
      x: lean_angle
      points:
        - {at: -20, clip: lean_left, ignore_for_auto: true}
        - {at: 0, clip: lean_center, ignore_for_auto: true}
        - {at: 20, clip: lean_right, ignore_for_auto: true}

  landing:
    machine:
      name: landing
      entry: Identity
      states:
        Identity: {clip: lean_center}
        AirIdentity: {clip: lean_center}
        LandRecovery:
          on_relevant: recovery_alpha = map_range(time_falling, 0, 0.4, 0.1, 1) * if(crouching, 0.5, 1)
          blend2:
            a: {clip: lean_center, ignore_for_auto: true}
            b: {clip: land_recovery}
            amount: recovery_alpha
      transitions:
        - {from: Identity, to: AirIdentity, when: not on_ground, duration: 0}
        - {from: AirIdentity, to: LandRecovery, when: on_ground}
        - {id: recovery_jumped, from: LandRecovery, to: Identity, when: not on_ground}
        - {id: recovery_finished, from: LandRecovery, to: Identity, auto: true, priority: 2}
