graph: hero.graph.yaml
duration: 3s
timeline:
  - {at: 0s, set: {pace: 0.8}}
  - {at: 0.3s, set: {aiming: true}}
  - {at: 1.3s, link: Pistol}
  - {at: 2.2s, link: Rifle}
