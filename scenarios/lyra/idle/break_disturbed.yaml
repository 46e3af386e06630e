# Aiming fades an idle break out.
graph: ../lyra.graph.yaml
duration: 7.5s
timeline:
  - {at: 7s, set: {aiming: true}}
expect:
  - {at: 7s, that: in_state(Rifle.idle.Idle) and weight(Rifle.idle.IdleBreak) > 0.9}
  - {at: 7.2s, that: weight(aim_idle) == 1}
