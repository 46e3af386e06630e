graph: hero.tscn
duration: 3s
timeline:
  - {at: 0s, set: {speed: 0.0}}
  - {at: 0.3s, set: {speed: 3.0, parameters/Body/Move/blend_position: 3.0}}
  - {at: 1s, set: {parameters/Attack/request: fire}}
  - {at: 2s, set: {parameters/Body/conditions/hit: true}, for: 2f}
