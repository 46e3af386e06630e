# Part of lyra.graph.yaml: the Start, Cycle and Stop states, and the layers that they call.
variables:
  start_direction: forward

define:
  start_no_longer_fits: >-
    velocity_direction != start_direction or stance_changed
    or (state_time > 0.15 and displacement_speed < 10)
  coasting: has_velocity and not has_acceleration

nodes:
  start_state:
    add: {base: {layer: start}, additive: {copy: lean}}
    on_relevant: start_direction = velocity_direction
    on_update:
      - if: not blending_out
        then: root_yaw_mode = hold

  cycle_state:
    add: {base: {layer: cycle}, additive: {copy: lean}}

  stop_state:
    layer: stop
    on_update:
      - if: not blending_out
        then: root_yaw_mode = accumulate

implementations:
  GroundLayers:
    abstract: true
    variables:
      cycle_stride_alpha: 0

    layers:
      # Its time follows the distance covered, so the feet keep pace with any acceleration.
      start:
        evaluate: {sync_group: locomotion}
        on_relevant:
          - self.clip = starts[stance][velocity_direction]
          - self.time = 0
        on_update:
          - let alpha = stride_ramp(self.time)
          - follow_displacement(alpha)
          - warp(alpha, velocity_angle_with_offset, start_direction)

      # Play rate covers a fifth of any difference in speed, and stride warping is left the rest.
      cycle:
        clip: cycles[stance][direction_no_offset]
        swap: 0.2
        sync_group: {name: locomotion, role: always_follower}
        on_update:
          - match_rate(displacement_speed, 0.8, 1.2)
          - cycle_stride_alpha = lerp(cycle_stride_alpha, if(against_wall, 0.5, 1), min(10 * dt, 1))
          - warp(cycle_stride_alpha, velocity_angle, direction_no_offset)

      # Its time follows the distance left to go, so the feet plant where the character comes to rest.
      stop:
        evaluate: {sync_group: stop}
        on_relevant:
          - self.clip = stops[stance][velocity_direction]
          - if: not coasting
            then: match(Distance, 0)
        on_update:
          - if: coasting and stop_distance > 0
            then: match(Distance, stop_distance)
            else: self.time += dt
