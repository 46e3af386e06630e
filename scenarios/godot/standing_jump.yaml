# A jump on the spot plays its landing to the end.
graph: ranger.graph.yaml
duration: 2s
timeline:
  - {at: 0.3s, jump: true}
expect:
  - {sequence: [Idle, Jump, Fall, Land, Idle]}
  - {notify: take_off, count: 1}
  - {notify: touch_down, count: 1}
sweep: {rate: [30, 60, 144]}
