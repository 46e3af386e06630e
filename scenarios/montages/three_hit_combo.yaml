# A press in each window links the next swing. A statement's play shows in the next tick, so the
# montage reaches position p in tick 30 + 60 p, and its blend out ends with its 2.8 s.
graph: duelist.graph.yaml
duration: 3.6s
timeline:
  - {at: 30f, set: {attack: true}, for: 1f}
  - {at: 55f, set: {attack: true}, for: 1f}
  - {at: 100f, set: {attack: true}, for: 1f}
expect:
  - {at: 36f, that: weight(slash) == 0.5}  # half of the 0.2 s blend in
  - {notify: strike, count: 3}
  - {notify: strike, args: [10], at: 48f}
  - {notify: strike, args: [15], at: 96f}
  - {notify: strike, args: [30], at: 156f}
  - {always: weight(guard) == 0, from: 42f, until: 187f}
  - {at: 192f, that: weight(thrust) == 0.5}
  - {at: 198f, that: montage_ended(combo) and weight(guard) == 1}
  - {never: montage_interrupted(combo)}
