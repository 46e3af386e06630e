graph: hero.tscn
duration: 3s
timeline:
  - {at: 0s, set: {speed: 0.0}}
  - {at: 0.8s, set: {parameters/Attack/request: fire}}
