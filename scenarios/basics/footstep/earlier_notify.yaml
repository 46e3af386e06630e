# The other remedy: the notify comes before the fade has taken its weight away. It holds at any rate.
graph: earlier_notify.graph.yaml
duration: 1s
expect:
  - {notify: footstep, count: 1}
sweep: {rate: [30, 60, 144]}
