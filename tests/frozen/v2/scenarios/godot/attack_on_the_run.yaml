# The slash takes the upper body only, and a second press in mid-swing is ignored.
graph: ranger.graph.yaml
duration: 2s
timeline:
  - {at: 0.1s, move: [1, 0]}
  - {at: 0.8s, set: {attack: true}, for: 1f}
  - {at: 1s, set: {attack: true}, for: 1f}
expect:
  - {notify: strike, count: 1}
  - {at: 1.1s, that: weight(run) > 0.99 and masked_weight(slash) > 0.99}
