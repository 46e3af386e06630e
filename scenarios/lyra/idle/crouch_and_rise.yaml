# Crouching and rising have clips of their own. A change of mind goes straight back to the idle.
graph: ../lyra.graph.yaml
duration: 3s
timeline:
  - {at: 0.2s, crouch: true}
  - {at: 1.5s, crouch: false}
  - {at: 1.8s, crouch: true}
expect:
  - {at: 0.45s, that: weight(crouch_enter) == 1}
  - {at: 1.2s, that: weight(crouch_idle) == 1}
  - {at: 1.75s, that: weight(crouch_exit) == 1}
  - {at: 2s, that: weight(crouch_idle) == 1}
