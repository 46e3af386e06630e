# Outside it, the nearest point of the outline counts: two clips along an edge, one past a corner.
graph: strafe.graph.yaml
duration: 2.5s
timeline:
  - {at: 0s, set: {ahead: 1.5, aside: -1.5}}
  - {at: 0.25s, set: {ahead: 1.55, aside: 0.65}, over: 0.5s}
  - {at: 1s, set: {ahead: 1.5, aside: 1.5}, over: 0.25s}
  - {at: 1.5s, set: {ahead: -1.5}, over: 0.5s}
expect:
  - {at: 0.1s, that: weight(forward_left) == 1}
  - {at: 0.9s, that: weight(forward) == 0.5 and weight(forward_right) == 0.5}
  - {at: 2.4s, that: weight(backward_right) == 1}
  - {never: weight(idle) > 0}
budget: {active_clips: 2}
