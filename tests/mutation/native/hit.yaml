graph: hero.graph.yaml
duration: 3s
timeline:
  - {at: 0.3s, set: {hit: true}, for: 1f}
  - {at: 1.5s, set: {pace: 0.7}}
  - {at: 1.6s, set: {hit: true}, for: 0.2s}
