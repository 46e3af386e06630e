# Start holds the root yaw offset. Past 60 degrees it hands over to the cycle at its first
# footfall, where the feet can be matched, and the offset springs back.
graph: ../lyra.graph.yaml
duration: 2s
timeline:
  - {at: 29f, yaw: 70}
  - {at: 30f, move: [1, 0]}
expect:
  - {always: root_yaw_offset == -70 and in_state(Start), from: 0.55s, until: 0.65s}
  - {at: 0.8s, state: Cycle}
  - {at: 1.9s, that: abs(root_yaw_offset) < 0.1}
