graph: hero.tscn
duration: 3s
timeline:
  - {at: 0s, set: {speed: 0.0}}
  - {at: 0.5s, set: {parameters/Stance/transition_request: down}}
  - {at: 1.7s, set: {parameters/Stance/transition_request: up}}
