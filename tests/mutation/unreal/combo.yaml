graph: hero.graph.yaml
duration: 3s
timeline:
  - {at: 0.3s, play: combo}
  - {at: 0.4s, set: {pressed: true}}
