graph: hero.graph.yaml
duration: 3s
timeline:
  - {at: 0.3s, set: {jump: true}, for: 1.2s}
  - {at: 1s, set: {armed: true}}
