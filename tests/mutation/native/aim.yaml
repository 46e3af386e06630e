graph: hero.graph.yaml
duration: 3s
timeline:
  - {at: 0.3s, set: {armed: true}}
  - {at: 0.6s, set: {aim: 0.5, lean: 0.3}}
  - {at: 2s, set: {armed: false}}
