# A press after the window has closed links nothing, so the first swing fades out at its own end.
graph: duelist.graph.yaml
duration: 2s
timeline:
  - {at: 30f, set: {attack: true}, for: 1f}
  - {at: 65f, set: {attack: true}, for: 1f}
expect:
  - {notify: strike, count: 1}
  - {never: weight(backhand) > 0}
  - {at: 72f, that: weight(slash) == 0.5}
  - {at: 78f, that: montage_ended(combo) and weight(guard) == 1}
