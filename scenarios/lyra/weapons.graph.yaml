# Part of lyra.graph.yaml: the weapons. Each implements every layer, and says which clip serves
# which stance and direction.
linked: Rifle

implementations:
  Rifle:
    extends: [GroundLayers, PivotLayers, IdleLayers, AirLayers, OverlayLayers]
    blend_in: 0.15
    constants: {hip_fire_pose: hip_fire, raise_weapon_when_crouched: true}
    tables:
      idles: {jog: jog_idle, aim: aim_idle, crouch: crouch_idle}
      idle_breaks: [break_look_around, break_stretch]
      turns:
        crouch: {left: crouch_turn_left, default: crouch_turn_right}
        default: {left: jog_turn_left, default: jog_turn_right}

      starts:
        jog: {forward: jog_start_forward, backward: jog_start_backward,
              left: jog_start_left, right: jog_start_right}
        aim: {forward: aim_start_forward, backward: aim_start_backward,
              left: aim_start_left, right: aim_start_right}
        crouch: {forward: crouch_start_forward, backward: crouch_start_backward,
                 left: crouch_start_left, right: crouch_start_right}

      cycles:
        jog: {forward: jog_cycle_forward, backward: jog_cycle_backward,
              left: jog_cycle_left, right: jog_cycle_right}
        aim: &aim_cycles
          {forward: aim_cycle_forward, backward: aim_cycle_backward,
           left: aim_cycle_left, right: aim_cycle_right}
        crouch: &crouch_cycles
          {forward: crouch_cycle_forward, backward: crouch_cycle_backward,
           left: crouch_cycle_left, right: crouch_cycle_right}

      stops:
        jog: {forward: jog_stop_forward, backward: jog_stop_backward,
              left: jog_stop_left, right: jog_stop_right}
        aim: {forward: aim_stop_forward, backward: aim_stop_backward,
              left: aim_stop_left, right: aim_stop_right}
        crouch: {forward: crouch_stop_forward, backward: crouch_stop_backward,
                 left: crouch_stop_left, right: crouch_stop_right}

      # By the direction of travel before the turning point.
      pivots:
        jog: {forward: jog_pivot_forward, backward: jog_pivot_backward,
              left: jog_pivot_left, right: jog_pivot_right}
        aim: {forward: aim_pivot_forward, backward: aim_pivot_backward,
              left: aim_pivot_left, right: aim_pivot_right}
        crouch: {forward: crouch_pivot_forward, backward: crouch_pivot_backward,
                 left: crouch_pivot_left, right: crouch_pivot_right}

  # It keeps whatever it does not replace.
  Pistol:
    extends: Rifle
    constants: {hip_fire_pose: pistol_hip_fire, raise_weapon_when_crouched: false}
    tables:
      idles: {jog: pistol_idle, aim: aim_idle, crouch: crouch_idle}
      cycles:
        jog: {forward: pistol_cycle_forward, backward: pistol_cycle_backward,
              left: pistol_cycle_left, right: pistol_cycle_right}
        aim: *aim_cycles
        crouch: *crouch_cycles
