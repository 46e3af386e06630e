# A character that stands, runs and flinches. Clips need only a length until you want poses;
# then write `{gltf: hero.glb, animation: Run, loop: true}`.
parameters: {hit: false}

clips:
  idle: {length: 2, loop: true}
  run:
    length: 0.6
    loop: true
    notifies:
      - {name: foot_l, at: 0.15}
      - {name: foot_r, at: 0.45}
  flinch: {length: 0.5}

root:
  machine:
    name: main
    entry: Idle
    states:
      Idle: {clip: idle}
      Run: {clip: run}
      Hit: {clip: flinch}
    transitions:
      - {from: Idle, to: Run, when: speed > 20, duration: 0.2}
      - {from: Run, to: Idle, when: speed < 10, duration: 0.2}
      - {from: [Idle, Run], to: Hit, when: hit, duration: 0.1, priority: 0}
      - {from: Hit, to: Run, auto: true, when: speed > 20, duration: 0.15}
      - {from: Hit, to: Idle, auto: true, duration: 0.15, priority: 2}
