semantics: unreal
movement: none
parameters: {pace: 0.0, side: 0.0, pitch: 0.0, aiming: false, pressed: false}
clips:
  ‹spare: {length: 1}|other: {length: 2}›
  idle: {gltf: hero.gltf, animation: Idle, loop: true}
  walk: {gltf: hero.gltf, animation: Walk, loop: true, notifies: [{name: step, at: 0.1}]}
  run:
    gltf: hero.gltf
    animation: Run
    loop: true
    notifies: [{name: step, at: 0.1}]
    curves: {Effort: [[0, 0], [0.3, «1 in 0.2..0.9»], [0.6, 0]]}
  swing_a: {gltf: hero.gltf, animation: Wave}
  swing_b: {gltf: hero.gltf, animation: Run, length: ‹0.6|0.60›}
  tilt: {gltf: hero.gltf, animation: Tilt}
  flinch: {gltf: hero.gltf, animation: Tilt, length: 0.7}
  rifle: {gltf: hero.gltf, animation: Idle, loop: true}
  pistol: {gltf: hero.gltf, animation: Wave, loop: true}
  pose: {gltf: hero.gltf, animation: Idle}
  stretch: {length: 0.9}
blend_profiles: {‹$arms Arms|Quick›: {bones: [{bone: arm, factor: «0.5 in 0.1..0.4»}]}}
montages:
  combo:
    clips: [swing_a, {clip: «swing_b|stretch», rate: «1 in 0.6..0.9», from: «0 in 0.05..0.2»}]
    slot: ‹$slot UpperBody|Torso›
    blend_in: {duration: «0.2 in 0..0.4», curve: «linear|cubic», profile: ‹$arms›}
    blend_out: {duration: «0.25 in 0..0.2», blend: «crossfade|inertial»}
    trigger_time: «-1|0.1»
    rate: «1 in 1.1..1.5»
    sections: [{name: A, at: 0}, {name: B, at: 0.8}]
    curves: {Grip: [[0, 0], [1, «1 in 0.2..0.9»]]}
    notifies:
      - {name: hit, at: «0.3 in 0.1..0.25», args: [«10|20»]}
      - {name: chain, at: 0.5, branching: true, do: {if: «pressed|not pressed», then: "set_next(combo, A, B)"}}
  hurt:
    clip: flinch
    slot: ‹$slot›
    additive: «false|true»
    stop_group: «true|false»
    blend_in: «0.1 in 0..0.3»
    auto_blend_out: «true|false»
layers:
  stance: {clip: idle}
implementations:
  Rifle: {blend_in: «0.15 in 0..0.5», layers: {stance: {clip: «rifle|pistol»}}}
  Pistol: {blend_in: «0.2 in 0..0.5», layers: {stance: {clip: pistol, rate: «1 in 0.5..0.9»}}}
linked: «Rifle|Pistol»
nodes:
  ‹$legs legs|lower›:
    blend_space_2d:
      x: pace
      y: side
      «grid: {x: [0, 1, 2], y: [0, 1, 1]}|»
      smoothing: {x: {time: «0.3 in 0.05..0.25», type: «cubic|spring»}}
      notifies: «heaviest|all|none»
      sync: «true|false»
      «|weight_speed: 1»
      points: [{at: [0, 0], clip: idle}, {at: [1, 0], clip: run, rate: «1 in 1.1..1.5»}, {at: [«0.5 in 0.2..0.4», 1], clip: walk}]
root:
  modify_curve:
    curves: {Effort: «0.5 in 0.6..2»}
    mode: «add|scale|blend»
    amount: «1 in 0.2..0.8»
    input:
      slot:
        name: ‹$slot›
        always_update: «true|false»
        input:
          add:
            amount: pitch
            space: «mesh|local»
            reference: «pose|{clip: pose, time: 0.5}|stretch»
            additive: {clip: tilt}
            base:
              machine:
                states:
                  Relaxed: {cached: ‹$legs›}
                  Aiming:
                    notifies: {«entered|fully_blended»: «raised|readied»}
                    blend2:
                      amount: 1
                      filter: [{subtree: spine}]
                      space: «mesh|local»
                      a: {cached: ‹$legs›}
                      b:
                        multi_blend:
                          normalize: «true|false»
                          inputs:
                            - {weight: «1 in 0.3..0.8», layer: stance}
                            - {weight: 0.5, random: {seed: «7|3|4», blend_in: «0.2 in 0..0.15», clips: [stretch, swing_a, flinch]}}
                transitions:
                  - {from: Relaxed, to: Aiming, when: ‹aiming|aiming == true›, duration: «0.2 in 0..0.5», notifies: {«start|end»: turning}}
