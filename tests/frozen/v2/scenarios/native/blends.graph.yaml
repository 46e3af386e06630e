include: clips.graph.yaml
movement: none
enums: {Mood: [calm, wild]}
parameters: {mood: calm, x: 0.0, y: 0.0, fire: false, cancel: false}
nodes:
  stride: {blend2: {a: {clip: walk}, b: {clip: run}, amount: x, sync: true}}
  plane:
    blend_space_2d:
      x: x
      y: y
      points:
        - {at: [0, 0], clip: idle}
        - {at: [1, 0], copy: stride}
        - {at: [0, 1], evaluate: {clip: halt, time: y * 0.8}}
  line:
    blend_space_1d:
      x: y
      points:
        - {at: 0, clip: walk, sync_group: legs}
        - {at: 1, clip: run, sync_group: {name: legs, role: can_be_leader}}
  lean: {blend3: {a: {use: line}, b: {clip: idle}, c: {use: line}, amount: x * 2 - 1}}
root:
  inertialize:
    input:
      one_shot:
        base:
          select:
            by: mood
            duration: 0.25
            curve: cubic
            cases:
              calm: {use: plane}
              wild: {add: {base: {use: lean}, additive: {clip: idle}, amount: 0.5}}
        shot: {time_scale: {input: {clip: hop}, scale: 0.5}}
        fire: fire
        abort: cancel
        fade_in: 0.1
        fade_out: 0.2
