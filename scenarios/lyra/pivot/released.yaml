# Letting go of a pivot stops. The fade takes 0.25 s, and FastFeet brings the legs over in half that.
graph: ../lyra.graph.yaml
duration: 3.5s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 2.5s, move: [-1, 0]}
  - {at: 180f, move: [0, 0]}
expect:
  - {sequence: [Start, Cycle, Pivot, Stop], machine: locomotion}
  - {at: 193f, that: weight(Stop) < 1}
  - {at: 194f, that: weight(jog_stop_backward) == 1}
record: {bones: [foot_l]}
