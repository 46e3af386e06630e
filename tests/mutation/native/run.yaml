graph: hero.graph.yaml
duration: 3s
timeline:
  - {at: 0.2s, set: {pace: 1}, over: 1s}
  - {at: 2s, set: {pace: 0}, over: 0.5s}
