clips:
  idle: {length: 2, loop: true, curves: {Lean: 0}}
  walk:
    length: 1
    loop: true
    root_distance: 150
    notifies: [{name: foot_l, at: 0.25}, {name: foot_r, at: 0.75, on_follower: true}]
    markers: [{name: left, at: 0.25}, {name: right, at: 0.75}]
    curves: {Distance: [[0, 0], [1, 150]], Lean: 0.5}
  run:
    length: 0.6
    loop: true
    root_distance: 360
    notifies:
      - {name: foot_l, at: 0.15, threshold: 0.2}
      - {name: foot_r, at: 0.45}
      - {name: dust, at: 0.2, until: 0.5}
    markers: [{name: left, at: 0.15}, {name: right, at: 0.45}]
    curves: {Distance: [[0, 0], [0.6, 360]], Lean: 1}
  halt: {length: 0.8, curves: {Distance: [[0, -80], [0.4, 0], [0.8, 0]]}}
  hop: {length: 0.5, notifies: [{name: "take off", at: 0}]}
  flinch: {length: 0.4, notifies: [{name: ouch, at: 0.4}]}
