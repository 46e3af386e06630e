# After 0.2 s a pivot keeps its clip, whatever the stick does.
graph: ../lyra.graph.yaml
duration: 3.2s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 150f, move: [-1, 0]}
  - {at: 162f, move: [0, 1]}
expect:
  - {at: 164f, that: acceleration_cardinal == left and weight(jog_pivot_forward) == 1}
  - {never: weight(jog_pivot_left) > 0}
