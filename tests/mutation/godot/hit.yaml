graph: hero.tscn
duration: 3s
timeline:
  - {at: 0s, set: {speed: 0.0}}
  - {at: 0.3s, set: {parameters/Body/conditions/hit: true}, for: 2f}
  - {at: 1.5s, set: {speed: 2.0}}
