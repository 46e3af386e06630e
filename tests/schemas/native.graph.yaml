# Has every kind of map and every choice, for schemas/check.py to spoil one at a time.
semantics: standard
exits: target
interrupt: always
notify_states: begin
auto_clock: real
curve: linear
movement: {preset: lyra}
enums: {Mood: [calm, wild]}
parameters: {mood: {enum: Mood, initial: calm}, amount: 0}
variables: {count: 0}
update: [{if: jump, then: count += 1}]
skeleton: skeleton.gltf
root_motion: {bone: root}
blend_profiles:
  Feet: {mode: time_factor, bones: [{bone: root, factor: 0.5}]}
clips:
  a:
    length: 1
    notifies: [{name: step, at: 0.5, args: [true, 2]}]
    markers: [{name: left, at: 0.5}]
nodes:
  one: {clip: a, sync_group: {name: legs, role: always_leader}}
  still: {evaluate: {clip: a, time: 0, reinitialize: keep}}
  two: {blend2: {a: {copy: one}, b: {use: still}, amount: amount, filter: [{bone: root}]}}
  three: {blend3: {a: {clip: a}, b: {clip: a}, c: {clip: a}, amount: amount}}
  line: {blend_space_1d: {x: amount, points: [{at: 0, clip: a}]}}
  plane: {blend_space_2d: {x: amount, y: amount, points: [{at: [0, 0], clip: a}]}}
  sum: {add: {base: {use: two}, additive: {use: three}}}
  slow: {time_scale: {input: {use: line}, scale: 0.5}}
  shot: {one_shot: {base: {use: sum}, shot: {use: slow}, fire: jump}}
  pick: {select: {by: mood, cases: {calm: {use: shot}, wild: {use: plane}}, blend: inertial}}
  smooth: {inertialize: {input: {use: pick}}}
root:
  machine:
    states:
      A: {use: smooth}
      B: {clip: a}
      Gate: {conduit: true}
    transitions:
      - {from: A, to: Gate, when: jump}
      - {from: Gate, to: B}
