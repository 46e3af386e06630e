# Why `by_velocity` is not the default. The pivot's machine changes state in every tick of an
# ordinary reversal's braking, and then misses the second reversal.
graph: by_velocity.graph.yaml
duration: 3.4s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 2.5s, move: [-1, 0]}
  - {at: 3s, move: [1, 0]}
expect:
  - {sequence: [A, B, A, B, A, B, A], machine: Rifle.pivot}
  - {at: 3.3s, that: weight(jog_pivot_backward) == 0}
allow:
  - {code: flicker, reason: The flicker is what this scenario shows.}
