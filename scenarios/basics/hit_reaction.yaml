# Priority 0 interrupts everything: two fades deep, and then the fade into an attack.
graph: fighter.graph.yaml
duration: 2.5s
timeline:
  - {at: 30f, set: {pace: 1}}
  - {at: 34f, set: {hit: true}, for: 1f}
  - {at: 40f, set: {pace: 0}}
  - {at: 90f, set: {attack: true}, for: 1f}
  - {at: 92f, set: {hit: true}, for: 1f}
expect:
  - {sequence: [Idle, Walk, Run, Hit, Idle, Attack, Hit, Idle]}
  - {at: 34f, that: depth == 3}
  - {after: hit, within: 0.1s, that: weight(Hit) == 1}
