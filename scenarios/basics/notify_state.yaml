# A notify state that is interrupted still ends: here when the hit has faded the attack out.
graph: fighter.graph.yaml
duration: 1.5s
timeline:
  - {at: 0s, set: {attack: true}, for: 1f}
  - {at: 0.4s, set: {hit: true}, for: 1f}
expect:
  - {at: 0.45s, that: notify_active(blade_trail) and weight(Attack) < 0.4}
  - {never: notify_active(blade_trail), from: 0.55s}
