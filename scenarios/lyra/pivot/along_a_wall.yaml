# A slow character pushed across its velocity may be sliding along a wall, so it does not pivot.
graph: ../lyra.graph.yaml
duration: 4s
timeline:
  - {at: 0s, move: [0.3, 0]}
  - {at: 3.5s, move: [-0.15, 0.26]}
expect:
  - {at: 3.5s, that: "dot(velocity, acceleration) < 0 and in_state(Cycle)"}
  - {never: in_state(Pivot)}
