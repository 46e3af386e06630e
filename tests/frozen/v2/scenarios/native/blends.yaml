graph: blends.graph.yaml
duration: 4s
timeline:
  - {at: 0.2s, set: {x: 1, y: 0.6}, over: 1s}
  - {at: 1.5s, set: {mood: wild}}
  - {at: 2s, set: {fire: true}, for: 1f}
  - {at: 3.2s, set: {fire: true}, for: 1f}
  - {at: 3.5s, set: {cancel: true}, for: 1f}
expect:
  - {at: 2.5s, that: weight(hop) == 1}
  - {at: 3.5s, that: weight(hop) == 0}
record: {movement: false, curves: [Lean], variables: [mood]}
tolerance: {curve: {default: 0.01, Lean: 0.001}}
