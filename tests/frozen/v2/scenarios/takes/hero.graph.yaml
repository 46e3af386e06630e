semantics: standard
notify_threshold: 0.4
movement: none
constants: {Brisk: 0.5, Spare: 1}
parameters: {pace: 0.0, aim: 0.0, lean: 0.0, armed: false, hit: false, wave: false, jump: false}
variables: {eased: 0.0}
update: ['eased = eased + (aim - eased) * 0.2']
root_motion: {bone: hips, drive: false}
blend_profiles:
  FastFeet:
    mode: time_factor
    bones: [{bone: leg, factor: 0.5}]
clips:
  spare: {length: 1}
  idle: {gltf: hero.gltf, animation: Idle, loop: true}
  walk:
    gltf: hero.gltf
    animation: Walk
    loop: true
    markers: [{name: left, at: 0.1}, {name: right, at: 0.5}]
    notifies: [{name: step, at: 0.1, args: [left]}, {name: step, at: 0.5, args: [right]}]
  run:
    gltf: hero.gltf
    animation: Run
    length: 0.6
    loop: true
    markers: [{name: left, at: 0.1}, {name: right, at: 0.4}]
    curves: {Effort: [[0, 0], [0.3, 1], [0.6, 0]]}
    notifies: [{name: puff, at: 0.2, on_follower: true}]
  flinch:
    length: 0.5
    notifies:
      - {name: ouch, at: 0.15, threshold: 0.1, args: [10, {a: 1, b: 2}]}
      - {name: stun, at: 0.12, until: 0.3}

  wave: {gltf: hero.gltf, animation: Wave, notifies: [{name: hello, at: 0.3}]}
  rise: {length: 0.3}
  fall: {length: 1, loop: true}
  land: {length: 0.25}
  aim_up: {length: 1, loop: true}
  aim_down: {length: 1, loop: true}
  ready: {length: 1.5, loop: true}
  tilt: {gltf: hero.gltf, animation: Tilt}
  limp: {length: 0.9, loop: true}
nodes:
  aiming:
    blend_space_2d:
      x: eased
      y: lean
      points: [{at: [0, 0], clip: ready}, {at: [1, 0], clip: aim_up}, {at: [0, 1], clip: aim_down}]
root:
  add:
    amount: lean
    filter: [spine]
    additive: {evaluate: {clip: tilt, time: 0.5}}
    base:
      one_shot:
        fire: wave
        fade_in: 0.2
        fade_out: 0.2
        curve: linear
        filter: [arm]
        shot: {time_scale: {scale: 1, input: {clip: wave}}}
        base:
          machine:
            name: main
            entry: Idle
            interrupt: by_priority
            shorten_return: false
            states:
              Idle:
                select:
                  by: armed
                  duration: 0.2
                  blend: crossfade
                  curve: linear
                  cases: {false: {clip: idle, rate: 1}, true: {use: aiming}}
              Move:
                blend2:
                  amount: pace * 2 - 1
                  a: {clip: walk, sync_group: gait}
                  b: {clip: run, sync_group: gait, rate: 1}
              Hit: {clip: flinch, rate: 1, start: 0, always_reset: false}
              Air:
                machine:
                  name: air
                  entry: Rise
                  states:
                    Rise: {clip: rise}
                    Fall: {clip: 'armed ? aim_up : fall', swap: 0.2, start: 0.1}
                  transitions: [{from: Rise, to: Fall, auto: true, duration: 0.1, trigger_time: -1}]
              Land: {clip: land, on_relevant: [inertialize(0.1)]}

            transitions:
              - {id: quick, from: Idle, to: Move, when: pace > 0.9 , duration: 0.1, priority: 0}
              - {from: Idle, to: Move, when: pace > Brisk, duration: 0.25, curve: linear}
              - {from: Move, to: Idle, when: pace < 0.2, blend: inertial, duration: 0.3, profile: FastFeet}
              - {from: [Idle, Move], to: Hit, when: hit, duration: 0.1, priority: 0, interruptible: true}
              - {from: Hit, to: Idle, auto: true, duration: 0.15}
              - {from: [Idle, Move], to: Air, when: jump, duration: 0.1}
              - {from: Air, to: Land, when: not jump, duration: 0.05}
              - {from: Land, to: Idle, auto: true, duration: 0.1}
