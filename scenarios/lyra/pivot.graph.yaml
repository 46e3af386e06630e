# Part of lyra.graph.yaml: the Pivot state and its layer. The machine has two equal states, so that a
# second reversal can start the clip afresh in one while the other's pose is blended away.
enums:
  RepivotTest: [by_acceleration, by_velocity]

constants:
  # How a second reversal is told from the first. Lyra goes by acceleration. `by_velocity`, from a
  # published description, holds all through a pivot's braking: see pivot/flicker_by_velocity.yaml.
  repivot_test: by_acceleration
  reselect_window: 0.2  # seconds in which a pivot may still change its clip

variables:
  pivot_init_direction: forward
  last_pivot_time: 0  # what is left of the window

define:
  lengthwise(direction): direction in [forward, backward]
  perpendicular: lengthwise(pivot_init_direction) != lengthwise(velocity_direction)
  pivot_no_longer_fits: stance_changed or (perpendicular and last_pivot_time <= 0)

nodes:
  pivot_state:
    add: {base: {layer: pivot}, additive: {copy: lean}}
    on_relevant: pivot_init_direction = velocity_direction
    on_update:
      - if: last_pivot_time > 0
        then: last_pivot_time -= dt

implementations:
  PivotLayers:
    abstract: true
    variables:
      pivot_clip_direction: forward
      pivot_start_acceleration: [0, 0]  # as the character faced, so turning the view counts too
      time_at_pivot_stop: 0
      pivot_stride_alpha: 0

    define:
      pivots_again: >-
        reversing and not perpendicular
        and dot(if(repivot_test == by_acceleration, local_acceleration, local_velocity),
                pivot_start_acceleration) < 0

    actions:
      commit_to_stick:
        - pivot_clip_direction = acceleration_cardinal
        - pivot_start_acceleration = local_acceleration

    layers:
      pivot:
        machine:
          name: pivot
          entry: A
          states:
            A: {copy: pivot_player}
            B: {copy: pivot_player}
          transitions:
            - {from: A, to: B, when: pivots_again, duration: 0.4, blend: inertial, profile: FastFeet}
            - {from: B, to: A, when: pivots_again, duration: 0.4, blend: inertial, profile: FastFeet}

    nodes:
      pivot_player:
        evaluate: {sync_group: {name: locomotion, role: always_leader}}
        on_relevant:
          - commit_to_stick()
          - self.clip = pivots[stance][pivot_clip_direction]
          - self.time = 0
          - time_at_pivot_stop = 0
          - pivot_stride_alpha = 0
          - last_pivot_time = reselect_window
        on_update:
          - let wanted = pivots[stance][acceleration_cardinal]
          - if: last_pivot_time > 0 and wanted != self.clip
            then:
              - commit_to_stick()
              - swap(wanted, 0.2)
          - if: reversing
            then:  # up to the turning point
              - time_at_pivot_stop = self.time
              - match(Distance, pivot_distance)
              - warp(pivot_stride_alpha, velocity_angle_with_offset, pivot_clip_direction)
            else:  # and away from it
              - pivot_stride_alpha = stride_ramp(self.time - time_at_pivot_stop)
              - follow_displacement(pivot_stride_alpha)
              - warp(pivot_stride_alpha, velocity_angle_with_offset, opposite(pivot_clip_direction))
