# Part of lyra.graph.yaml: what the rules read, worked out from movement every tick.
enums:
  Stance: [jog, aim, crouch]
  RootYawMode: [blend_out, hold, accumulate]

constants:
  cardinal_dead_zone: 10  # degrees by which forward and backward are wider than the sides

variables:
  stance: jog
  displacement: 0
  displacement_speed: 0
  yaw_delta: 0
  velocity_angle: 0              # from where the character faces
  velocity_angle_with_offset: 0  # from where its mesh faces
  direction_no_offset: forward
  velocity_direction: forward
  pivot_direction: [0, 0]        # the stick, smoothed
  acceleration_cardinal: forward # the way that the stick pulls away from

  # How far the mesh is turned from the character, so that its feet stay put while the view turns.
  root_yaw_offset: 0
  root_yaw_speed: 0
  root_yaw_mode: blend_out       # states choose it for the next tick
  aim_yaw: 0

  # What warping would do to the pose. They are traced, and move no bones.
  stride_scale: 1
  orientation_angle: 0

define:
  has_velocity: speed > 0.001
  has_acceleration: length(acceleration) > 0.001
  moving: has_acceleration or (melee and has_velocity)
  local_acceleration: rotate(acceleration, -yaw)
  reversing: dot(velocity, acceleration) < 0
  # Pushing across a slow velocity is what sliding along a wall looks like.
  against_wall: >-
    length(acceleration) > 0.1 and speed < 200
    and abs(dot(normalize(acceleration), normalize(planar(velocity)))) <= 0.6
  stance_changed: changed(crouching) or changed(aiming)
  layer_changed: changed(linked)

  jumping: not on_ground and velocity.z > 0
  falling: not on_ground and velocity.z <= 0
  time_to_apex: if(jumping, velocity.z / gravity, 0)
  ground_distance: position.z

  sticky_cardinal(angle, current): >-
    if(prev(has_velocity), cardinal(angle, cardinal_dead_zone, current), cardinal(angle, cardinal_dead_zone))
  # An angle outside the limits goes to the one that is nearer round the circle.
  clamp_angle(angle, lowest, highest): >-
    clamp(angle - 360 * round((angle - (lowest + highest) / 2) / 360), lowest, highest)
  stride_ramp(seconds): map_range(seconds, 0.15, 0.35, 0, 1)

tables:
  travel_angles: {forward: 0, backward: 180, left: -90, right: 90}
  lowest_root_yaw: {crouch: -90, default: -120}
  highest_root_yaw: {crouch: 80, default: 100}

actions:
  set_root_yaw_offset(angle):
    - root_yaw_offset = clamp_angle(angle, lowest_root_yaw[stance], highest_root_yaw[stance])
    - aim_yaw = -root_yaw_offset

  # Each player adds its share, by weight. `direction` is the way that its clip travels.
  warp(alpha, angle, direction):
    - let authored_speed = clip_speed(cycles[stance][direction])
    - stride_scale += self.weight * alpha * (displacement_speed / authored_speed - 1)
    - orientation_angle += self.weight * wrap_angle(angle - travel_angles[direction])

  # Plays on as far as the character has moved. The lowest rate rises as stride warping comes in.
  follow_displacement(alpha):
    - advance(Distance, displacement, lerp(0.2, 0.6, alpha), 5)

update:
  - stance = if(crouching, crouch, if(aiming, aim, jog))
  - displacement = if(tick == 0, 0, length(planar(position - prev(position))))
  - displacement_speed = displacement / dt
  - yaw_delta = if(tick == 0, 0, wrap_angle(yaw - prev(yaw)))

  - velocity_angle = angle_from(velocity, yaw)
  - velocity_angle_with_offset = velocity_angle - root_yaw_offset
  - direction_no_offset = sticky_cardinal(velocity_angle, direction_no_offset)
  # Lyra does not wrap this angle, so all that lies past 180 degrees counts as backward.
  - velocity_direction = sticky_cardinal(clamp(velocity_angle_with_offset, -180, 180), velocity_direction)
  - pivot_direction = normalize(lerp(pivot_direction, normalize(acceleration), 0.5))
  - acceleration_cardinal = opposite(cardinal(angle_from(pivot_direction, yaw), cardinal_dead_zone))

  - if: root_yaw_mode == accumulate
    then: set_root_yaw_offset(root_yaw_offset - yaw_delta)
  - if: root_yaw_mode == blend_out or dashing
    then:
      - spring(root_yaw_offset, root_yaw_speed, 0, 80)
      - set_root_yaw_offset(root_yaw_offset)
  - root_yaw_mode = blend_out

  - stride_scale = 1
  - orientation_angle = 0
