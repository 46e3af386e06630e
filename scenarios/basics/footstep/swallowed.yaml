# The classic lost footstep: its clip has less than the 0.4 weight that a notify needs.
graph: step.graph.yaml
duration: 1s
expect:
  - {notify: footstep, count: 0}
  - {notify: footstep, dropped: true, count: 1}
allow:
  - {code: notify-dropped, reason: The lost footstep is what this scenario shows.}
