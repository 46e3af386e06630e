# Part of lyra.graph.yaml: the Idle state and its layer, with idle breaks and turns in place.
constants:
  turn_angle: 50  # the root yaw offset at which the feet catch up

variables:
  turn_yaw: 0  # what the turn clip had left to turn last tick

define:
  turn_yaw_is_spent: abs(curve(TurnYawWeight)) <= 1e-4

actions:
  # Gives the root yaw offset back as fast as the clip turns. Dividing by the weight curve undoes
  # the scaling of a crossfade.
  process_turn_yaw:
    - let before = if(turn_yaw_is_spent, 0, turn_yaw)
    - turn_yaw = if(turn_yaw_is_spent, 0, curve(RemainingTurnYaw) / curve(TurnYawWeight))
    - if: before != 0
      then: set_root_yaw_offset(root_yaw_offset - (turn_yaw - before))

nodes:
  idle_state:
    layer: idle
    on_update:
      - if: blending_out
        then: turn_yaw = 0
        else:
          - root_yaw_mode = accumulate
          - process_turn_yaw()

implementations:
  IdleLayers:
    abstract: true
    variables:
      idle_break_delay: 0
      time_until_idle_break: 6  # not 0: the first tick's rule reads it before the state has set it
      idle_break: 0
      next_idle_break: 0
      turn_direction: left
      recovery_direction: left
      turn_time: 0

    define:
      should_turn: abs(root_yaw_offset) > turn_angle
      turn_is_over: abs(curve(TurnYawWeight)) <= 1e-6
      turn_clip: turns[stance][turn_direction]
      in_montage: montage_playing() or montage_blending_out()
      can_play_idle_break: >-
        count(idle_breaks) > 0
        and not (crouching or aiming or in_montage or firing or jumping or has_velocity)

    layers:
      idle:
        machine:
          name: idle
          entry: Idle
          states:
            Idle:
              use: idle_stance
              on_relevant:  # from 6 to 15 s by where it stands, so that a crowd does not fidget in step
                - idle_break_delay = trunc(abs(position.x + position.y)) % 10 + 6
                - time_until_idle_break = idle_break_delay
              on_update:
                - if: not blending_out
                  then: time_until_idle_break = if(can_play_idle_break, time_until_idle_break - dt, idle_break_delay)
            IdleBreak:
              clip: idle_breaks[idle_break]
              loop: true
              on_relevant:
                - idle_break = next_idle_break
                - next_idle_break = (next_idle_break + 1) % count(idle_breaks)
            TurnInPlaceRotation:
              evaluate: {sync_group: turn}
              on_relevant:
                - turn_direction = if(root_yaw_offset > 0, left, right)
                - turn_time = 0
              on_update:
                - swap(turn_clip, 0.2)
                - turn_time += dt
                - self.time = turn_time
            TurnInPlaceRecovery:  # the rest of the same clip, which a new turn may cut short
              clip: turns[stance][recovery_direction]
              start: turn_time
              swap: 0.2
              on_relevant: recovery_direction = turn_direction
          transitions:
            - {from: Idle, to: IdleBreak, when: time_until_idle_break <= 0, duration: 0.4}
            - {from: Idle, to: TurnInPlaceRotation, when: should_turn}
            - {from: TurnInPlaceRotation, to: TurnInPlaceRecovery, when: turn_is_over, blend: inertial}
            - {from: TurnInPlaceRecovery, to: TurnInPlaceRotation, when: should_turn, blend: inertial}
            - {from: TurnInPlaceRecovery, to: Idle, auto: true, duration: 0.35, blend: inertial}
            - {id: break_shot, from: IdleBreak, to: Idle, when: firing, duration: 0}
            - {from: IdleBreak, to: TurnInPlaceRotation, when: should_turn}
            - {id: break_disturbed, from: IdleBreak, to: Idle, when: not can_play_idle_break, priority: 2}
            - {id: break_finished, from: IdleBreak, to: Idle, auto: true, priority: 2, duration: 0.5}

    nodes:
      idle_stance:
        machine:
          name: idle_stance
          entry: Idle
          states:
            Idle:
              clip: idles[stance]
              swap: 0.2
            StanceTransition:
              clip: crouch_enter
              loop: true
              on_relevant: self.clip = if(crouching, crouch_enter, crouch_exit)
          transitions:
            - {from: Idle, to: StanceTransition, when: changed(crouching), duration: 0.15, blend: inertial}
            - id: stance_undone
              from: StanceTransition
              to: Idle
              when: changed(crouching)
              duration: 0.3
              blend: inertial
            - id: stance_reached
              from: StanceTransition
              to: Idle
              auto: true
              priority: 2
              duration: 0.25
              blend: inertial
