graph: hero.graph.yaml
duration: 3s
timeline:
  - {at: 0.2s, set: {pace: 1, side: 0.4}, over: 1s}
  - {at: 1.5s, set: {pitch: 0.7}}
