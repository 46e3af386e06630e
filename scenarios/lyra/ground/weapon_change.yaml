# A new weapon brings new clips, so a start or a stop ends at once, with an inertial blend.
graph: ../lyra.graph.yaml
duration: 2s
timeline:
  - {at: 0.2s, move: [1, 0]}
  - {at: 0.6s, link: Pistol}
  - {at: 1.2s, move: [0, 0]}
  - {at: 1.6s, link: Rifle}
expect:
  - {at: 0.6s, that: weight(Cycle) == 1}
  - {at: 1.6s, that: weight(locomotion.Idle) == 1}
