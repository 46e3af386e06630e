# A shot cuts an idle break with no blend at all.
graph: ../lyra.graph.yaml
duration: 7.5s
timeline:
  - {at: 7s, set: {firing: true}}
expect:
  - {at: 419f, that: weight(Rifle.idle.IdleBreak) == 1}
  - {at: 7s, that: weight(Rifle.idle.IdleBreak) == 0}
