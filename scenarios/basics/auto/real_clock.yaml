# The standard clock allows for the play rate: the fade ends with the clip, after 1 s.
graph: reload.graph.yaml
duration: 1.5s
expect:
  - {at: 35f, state: Reload}
  - {at: 36f, state: Idle}
  - {at: 59f, that: weight(Idle) == 1}
