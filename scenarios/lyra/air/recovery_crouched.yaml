# A crouch halves the recovery from a landing.
graph: ../lyra.graph.yaml
duration: 1.5s
start: {position: [0, 0, 150]}
timeline:
  - {at: 0.3s, crouch: true}
expect:
  - {at: 1s, that: weight(land_recovery) == 0.65 * 0.5}
