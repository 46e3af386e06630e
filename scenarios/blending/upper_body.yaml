# The arms reload while the legs run on at full weight, and lose no footstep.
graph: upper_body.graph.yaml
duration: 2.5s
timeline:
  - {at: 0.5s, set: {reloading: true}, for: 1f}
expect:
  - {always: weight(run) == 1}
  - {notify: magazine_in, count: 1}
  - {notify: foot_l, count: 4}
record: {bones: [hand_l, foot_l]}
