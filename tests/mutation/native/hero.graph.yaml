‹# A comment.|# Another comment.›
semantics: «standard|unreal»
notify_threshold: «0.4 in 0.05..0.9»
movement: none
constants: {Brisk: «0.5 in 0.2..0.9», ‹Spare|Unused›: ‹1|2›}
parameters: {pace: 0.0, aim: «0.0|0.3», lean: 0.0, armed: «false|true», hit: false, wave: false, jump: false}
variables: {eased: 0.0}
update: ['eased = eased + (aim - eased) * «0.2 in 0.05..0.9»']
root_motion: {bone: «hips|spine», drive: «false|true»}
blend_profiles:
  ‹$feet FastFeet|QuickFeet›:
    mode: «time_factor|weight_factor»
    bones: [{bone: «leg|arm», factor: «0.5 in 0.1..0.9»}]
clips:
  ‹spare: {length: 1}|spare: {length: 2, loop: true}|other: {length: 1}›
  idle: {gltf: hero.gltf, animation: «Idle|Wave», loop: «true|false»}
  walk:
    gltf: hero.gltf
    animation: «Walk|Run»
    loop: ‹true|yes›
    markers: [{name: left, at: «0.1 in 0.02..0.35»}, {name: right, at: 0.5}]
    notifies: [{name: «$step step|footfall», at: «0.1 in 0.02..0.4», args: [«left|right»]}, {name: «$step», at: 0.5, args: [right]}]
  «$run run|jog»:
    gltf: hero.gltf
    animation: Run
    length: «0.6 in 0.52..0.9»
    loop: true
    markers: [{name: left, at: 0.1}, {name: right, at: «0.4 in 0.25..0.5»}]
    curves: {Effort: [[0, 0], [«0.3 in 0.1..0.5», «1 in 0.2..3»], [0.6, 0]]}
    notifies: [{name: puff, at: «0.2 in 0.05..0.5», on_follower: «true|false»}]
  flinch:
    length: «0.5 in 0.42..0.9»
    notifies:
      - {name: «ouch|groan», at: «0.15 in 0.02..0.4», threshold: «0.1|0.99», args: [«10|11|10.5», ‹{a: 1, b: 2}|{b: 2, a: 1.0}›]}
      - {name: stun, at: «0.12 in 0.02..0.2», until: «0.3 in 0.22..0.4»}
      «|- {name: extra, at: 0.25}»
  wave: {gltf: hero.gltf, animation: Wave, notifies: [«{name: hello, at: 0.3}|»]}
  rise: {length: «0.3 in 0.2..0.5»}
  fall: {length: ‹1|1.0|1e0›, loop: true}
  land: {length: «0.25 in 0.15..0.5»}
  aim_up: {length: 1, loop: true}
  aim_down: {length: 1, loop: true}
  ready: {length: 1.5, loop: true}
  tilt: {gltf: hero.gltf, animation: Tilt}
  limp: {length: 0.9, loop: true}
nodes:
  ‹$aiming aiming|looking›:
    blend_space_2d:
      x: eased
      y: «lean|pace»
      points: [{at: [0, 0], clip: ready}, {at: [«1 in 0.6..2», 0], clip: «aim_up|limp»}, {at: [0, «1 in 0.6..2»], clip: aim_down}]
root:
  add:
    amount: «lean|lean * 0.5|lean * 2»
    filter: [«spine|arm|{subtree: spine}|{bone: spine, weight: 0.5}»]
    additive: {evaluate: {clip: tilt, time: «0.5 in 0.1..0.9»}}
    base:
      one_shot:
        fire: wave
        fade_in: «0.2 in 0..0.4»
        fade_out: «0.2 in 0..0.5»
        curve: «linear|sinusoidal|cubic»
        filter: [‹arm|spine/arm|Skeleton3D:arm›«|, leg|, spine»]
        shot: {time_scale: {scale: «1 in 0.7..1.6», input: {clip: «wave|limp»}}}
        base:
          machine:
            name: «main|body»
            entry: «Idle|Hit»
            interrupt: «by_priority|always»
            shorten_return: «false|true»
            states:
              Idle:
                select:
                  by: armed
                  duration: «0.2 in 0..0.5»
                  blend: «crossfade|inertial»
                  curve: «linear|quadratic_in_out»
                  cases: {false: {clip: «idle|limp», rate: «1 in 0.5..1.5»}, true: {use: ‹$aiming›}}
              «$move Move|Travel»:
                blend2:
                  amount: «pace * 2 - 1|pace * 2 - 1.2|pace»
                  a: {clip: walk, sync_group: «gait|other»}
                  b: {clip: «$run», sync_group: gait, rate: «1 in 0.6..1.5»}
              Hit: {clip: «flinch|limp», rate: «1 in 0.7..1.4», start: «0 in 0.02..0.1», always_reset: «false|true»}
              Air:
                machine:
                  name: air
                  entry: ««$rise»|Fall»
                  states:
                    «$rise Rise|Up»: {clip: rise}
                    Fall: {clip: 'armed ? aim_up : fall', swap: «0.2 in 0..0.4», start: «0.1 in 0.2..0.6»}
                  transitions: [{from: «$rise», to: Fall, auto: true, duration: «0.1 in 0..0.19», trigger_time: «-1|0.02»}]
              Land: {clip: land, on_relevant: [«inertialize(0.1)|inertialize(0.3)|eased = eased»]}
              ‹|Unused: {clip: limp}›
            transitions:
              - {id: ‹quick|fast›, from: Idle, to: «$move», when: ‹pace > 0.9|0.9 < pace|(pace>0.9)›« | and false», duration: «0.1 in 0..0.4», priority: 0}
              - {from: Idle, to: «$move», when: pace > Brisk, duration: «0.25 in 0..0.6», curve: «linear|hermite_cubic|[[0, 0], [0.3, 0.8], [1, 1]]»«|, profile: ‹$feet›»}
              - {from: «$move», to: Idle, when: pace < «0.2 in 0.05..0.45», blend: «inertial|crossfade», duration: «0.3 in 0..0.6», profile: ‹$feet›}
              - {from: ‹[Idle, «$move»]|[«$move», Idle]›, to: Hit, when: hit, duration: «0.1 in 0..0.3», priority: «0|2», interruptible: «true|false»}
              - {from: Hit, to: «Idle|Land», auto: true, duration: «0.15 in 0..0.3»}
              - {from: [Idle«, «$move»|»], to: Air, when: jump, duration: «0.1 in 0..0.3»}
              ‹- {from: Air, to: Land, when: not jump, duration: «$landing 0.05 in 0..0.2»}
              - {from: Land, to: Idle, auto: true, duration: 0.1}|- {from: Land, to: Idle, auto: true, duration: 0.10}
              - {duration: «$landing», when: not jump, to: Land, from: Air}›
