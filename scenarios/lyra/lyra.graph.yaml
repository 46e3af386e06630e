# Third-person locomotion in the style of Lyra: start, cycle, stop, pivot, idle break, turn in
# place and jump. It has the values of Lyra's blueprints, but has not been compared with the engine.
# docs/lyra.md says which values are our own, and how to adapt it to your character.
include:
  - clips.graph.yaml      # the mannequin's clips
  - character.graph.yaml  # what the rules read, worked out from movement every tick
  - ground.graph.yaml     # the Start, Cycle and Stop states
  - pivot.graph.yaml      # the Pivot state and its machine
  - idle.graph.yaml       # the Idle state and its machine
  - air.graph.yaml        # the states in the air
  - overlays.graph.yaml   # the lean, the landing recovery and hip fire
  - weapons.graph.yaml    # what implements the layers, and with which clips

semantics: unreal
max_transitions: 1
movement: {preset: lyra}

parameters:
  aiming: false
  firing: false
  melee: false
  dashing: false

blend_profiles:
  FastFeet:
    mode: time_factor
    bones: [{subtree: thigh_l, factor: 0.5}, {subtree: thigh_r, factor: 0.5}]

montages:
  reload: {clip: reload, slot: UpperBody}

root:
  add:
    base:
      blend2:
        a: {cached: armed}
        b: {slot: {name: UpperBody, input: {cached: armed}}}
        amount: 1
        filter: [{subtree: spine}, applyHipfireOverridePose]
    additive: {layer: landing}
    amount: 0.65

nodes:
  armed:
    layer: {name: hip_fire, inputs: {body: {use: locomotion}}}

  locomotion:
    machine:
      name: locomotion
      entry: Idle
      states:
        Idle: {use: idle_state}
        Start: {use: start_state}
        Cycle: {use: cycle_state}
        Stop: {use: stop_state}
        Pivot: {use: pivot_state}

        JumpSelector: {conduit: true}
        JumpStart: {layer: jump_start}
        JumpStartLoop: {layer: jump_start_loop}
        JumpApex: {layer: jump_apex}
        FallLoop: {layer: fall_loop}
        FallLand: {layer: fall_land}
        EndInAir: {conduit: true}

      aliases:
        PivotSources: [Start, Cycle]
        OnGround: [Idle, Start, Cycle, Stop, Pivot]
        InAir: [JumpStart, JumpStartLoop, JumpApex, FallLoop, FallLand]

      # The lowest priority wins, then the first in this list. Unless it says otherwise, a
      # transition has priority 1 and is a crossfade of 0.2 s.
      transitions:
        - {from: Idle, to: Start, when: moving, duration: 0.15, profile: FastFeet}
        - from: PivotSources
          to: Pivot
          when: reversing and not against_wall
          duration: 0.25
          profile: FastFeet
        - {id: start_relinked, from: Start, to: Cycle, when: layer_changed, blend: inertial}
        - {from: Start, to: Stop, when: not moving, duration: 0.15}
        - {from: Cycle, to: Stop, when: not moving, duration: 0.25, profile: FastFeet}
        - id: start_twisted
          from: Start
          to: Cycle
          when: abs(root_yaw_offset) > 60 and markers_valid(locomotion)
          duration: 0.5
        - {id: start_finished, from: Start, to: Cycle, auto: true, priority: 2, duration: 1}
        - {id: start_outdated, from: Start, to: Cycle, when: start_no_longer_fits, priority: 3}

        - {id: stop_relinked, from: Stop, to: Idle, when: layer_changed, blend: inertial}
        - {from: Stop, to: Start, when: has_acceleration, duration: 0.1}
        - {id: stop_outdated, from: Stop, to: Idle, when: stance_changed, priority: 2, blend: inertial}
        - {id: stop_finished, from: Stop, to: Idle, auto: true, priority: 3, duration: 0.75}

        - {id: pivot_relinked, from: Pivot, to: Cycle, when: layer_changed, blend: inertial}
        - id: pivot_finished
          from: Pivot
          to: Cycle
          when: notify_active(TransitionToLocomotion, Pivot)
          priority: 2
          duration: 0.5
        - {from: Pivot, to: Stop, when: not has_acceleration, priority: 2, duration: 0.25, profile: FastFeet}
        - {id: pivot_outdated, from: Pivot, to: Cycle, when: pivot_no_longer_fits, priority: 3}

        # A path through a conduit is taken only if it leads somewhere, and its last step blends.
        - {from: OnGround, to: JumpSelector}
        - {from: JumpSelector, to: JumpApex, when: falling, duration: 0.4}
        - {from: JumpSelector, to: JumpStart, when: jumping, duration: 0.1}
        - {from: JumpStart, to: JumpStartLoop, auto: true, duration: 0}
        - {from: JumpStartLoop, to: JumpApex, when: time_to_apex < 0.4, duration: 0.1}
        - {from: JumpApex, to: FallLoop, auto: true, duration: 0.133}
        - {from: FallLoop, to: FallLand, when: ground_distance < 200, duration: 0.3}
        - {from: InAir, to: EndInAir, when: on_ground}
        - {from: EndInAir, to: Cycle, when: has_acceleration, profile: FastFeet}
        - {from: EndInAir, to: Idle, priority: 2, duration: 0.15, profile: FastFeet}
