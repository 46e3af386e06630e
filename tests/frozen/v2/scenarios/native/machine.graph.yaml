include: clips.graph.yaml
semantics: standard
movement: {preset: unreal, max_speed: 500}
parameters: {hit: false, aim: 0.0}
root:
  machine:
    name: main
    entry: Idle
    max_depth: 16
    states:
      Idle: {clip: idle}
      Move:
        machine:
          name: gait
          reinitialize: true
          auto_clock: clip
          states: {Walk: {clip: walk}, Run: {clip: run, rate: 1 + aim}}
          transitions:
            - {from: Walk, to: Run, when: speed > 300, duration: 0.3, curve: sinusoidal}
            - {from: Run, to: Walk, when: speed < 250, curve: [[0, 0], [0.3, 0.8], [1, 1]]}
      Air: {conduit: not on_ground}
      Hop: {clip: hop, always_reset: true, start: 0}
      Hit: {clip: flinch}
    aliases: {Grounded: [Idle, Move]}
    transitions:
      - {from: Idle, to: Move, when: speed > 10}
      - {from: Move, to: Idle, when: speed < 5 && !hit, duration: 0.25}
      - {from: Grounded, to: Air, priority: 2}
      - {from: Air, to: Hop, when: velocity.z > 0, duration: 0.1, interruptible: false}
      - {from: Hop, to: Idle, when: on_ground, blend: inertial}
      - {id: struck, from: any, to: Hit, when: hit, duration: 0.1, priority: 0}
      - {id: recover, from: Hit, to: Idle, auto: true, trigger_time: 0.1}
