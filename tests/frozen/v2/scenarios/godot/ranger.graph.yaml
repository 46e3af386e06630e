# Stands in for the script of ranger.tscn, so that stick input reaches its AnimationTree.
godot: {scene: ranger.tscn}
movement: {max_speed: 5, max_acceleration: 20, braking_deceleration: 12, jump_speed: 4.5, gravity: 9.8}

parameters: {attack: false}

update:
  - if: prev(on_ground) and not on_ground
    then: travel(Jump, Body)
  - if: attack and not active(Attack)
    then: fire(Attack)

bind:
  is_on_floor(): on_ground
  velocity: velocity
  parameters/Body/Move/blend_position: speed
