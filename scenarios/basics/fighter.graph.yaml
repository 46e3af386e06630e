# A small character under the standard semantics. Unless it says otherwise, a transition has
# priority 1 and is a linear crossfade of 0.2 s.
movement: none
parameters: {pace: 0, attack: false, hit: false}
clips:
  idle: {length: 2, loop: true}
  walk: {length: 1, loop: true}
  run: {length: 0.6, loop: true}
  swing:
    length: 1
    notifies: [{name: blade_trail, at: 0.3, until: 0.7}]
  flinch: {length: 0.5}
root:
  machine:
    name: main
    entry: Idle
    states:
      Idle: {clip: idle}
      Walk: {clip: walk}
      Run: {clip: run}
      Attack: {clip: swing}
      Hit: {clip: flinch}
    transitions:
      - {from: any, to: Hit, when: hit, priority: 0, duration: 0.1}
      - {from: [Idle, Walk], to: Attack, when: attack, duration: 0.1}
      - {from: Idle, to: Walk, when: pace > 0.1, priority: 2}
      - {from: Walk, to: Idle, when: pace < 0.05, priority: 2}
      - {from: Walk, to: Run, when: pace > 0.6, priority: 2}
      - {from: Run, to: Walk, when: pace < 0.5, priority: 2}
      - {from: [Attack, Hit], to: Idle, auto: true, priority: 2}
