# A hit comes three ticks before the strike. The swing fades over the flinch's blend in of 0.1 s, not
# over its own blend out. It plays on past the strike, which does not fire, and its window closes.
graph: duelist.graph.yaml
duration: 1.6s
timeline:
  - {at: 30f, set: {attack: true}, for: 1f}
  - {at: 45f, set: {hit: true}, for: 1f}
expect:
  - {at: 44f, that: weight(slash) == 1 and notify_active(combo_window)}
  - {at: 45f, that: montage_interrupted(combo)}
  - {at: 46f, that: not notify_active(combo_window)}
  - {at: 48f, that: weight(slash) == 0.5 and weight(stagger) == 0.5 and clip_time(slash) == 0.3}
  - {at: 51f, that: montage_ended(combo) and weight(stagger) == 1}
  - {notify: strike, count: 0}
  - {at: 81f, that: montage_ended(flinch) and weight(guard) == 1}
