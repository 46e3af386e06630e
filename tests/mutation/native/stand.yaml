graph: hero.graph.yaml
duration: 3s
timeline:
  - {at: 0.8s, set: {wave: true}, for: 1f}
