graph: hero.graph.yaml
duration: 3s
timeline:
  - {at: «0.3 in 0.1..0.6»s, set: {pace: 1}}
  - {at: 0.9s, set: {wave: true}, for: 1f}
  - {at: 1.6s, set: {jump: true}, for: 0.7s}
