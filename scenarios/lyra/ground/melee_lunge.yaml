# In a melee attack, velocity alone counts as moving: the stop waits until the character is still.
graph: ../lyra.graph.yaml
duration: 2.5s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 1.5s, move: [0, 0], set: {melee: true}}
expect:
  - {never: in_state(Stop) and speed > 0}
  - {at: 1.75s, state: Stop}
