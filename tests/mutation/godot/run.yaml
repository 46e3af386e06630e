graph: hero.tscn
duration: 3s
timeline:
  - {at: 0s, set: {speed: 0.0}}
  - {at: 0.2s, set: {speed: 5.0, parameters/Body/Move/blend_position: 5.0}, over: 1s}
  - {at: 2s, set: {speed: 0.0}, over: 0.5s}
