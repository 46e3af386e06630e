# One remedy: this notify asks for less weight.
graph: lower_threshold.graph.yaml
duration: 1s
expect:
  - {notify: footstep, count: 1}
