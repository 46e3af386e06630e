# Inside the octagon, the three corners of one triangle share the weight.
graph: strafe.graph.yaml
duration: 2s
timeline:
  - {at: 0s, set: {ahead: 0.6, aside: -0.35}}
  - {at: 0.25s, set: {aside: 0.35}, over: 0.5s}
  - {at: 1s, set: {ahead: -0.6}, over: 0.5s}
expect:
  - {at: 0.9s, that: weight(idle) == 0.25 and weight(forward) == 0.25 and weight(forward_right) == 0.5}
  - {at: 1.9s, that: weight(idle) == 0.25 and weight(backward) == 0.25 and weight(backward_right) == 0.5}
budget: {active_clips: 3}
