# For its first 0.2 s a pivot follows the stick to another clip, and does not end for being
# perpendicular.
graph: ../lyra.graph.yaml
duration: 3.2s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 150f, move: [-1, 0]}
  - {at: 156f, move: [0, 1]}
expect:
  - {at: 155f, that: weight(jog_pivot_forward) > 0}
  - {at: 161f, that: weight(jog_pivot_left) > 0 and in_state(Pivot)}
  - {at: 163f, state: Cycle}
