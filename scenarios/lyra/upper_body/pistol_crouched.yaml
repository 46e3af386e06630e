# The rifle is raised for a shot from a crouch, and the pistol is not.
graph: ../lyra.graph.yaml
duration: 3s
timeline:
  - {at: 0s, crouch: true}
  - {at: 0.5s, set: {firing: true}}
  - {at: 1s, link: Pistol}
  - {at: 2s, crouch: false}
expect:
  - {at: 0.9s, that: masked_weight(hip_fire) == 1}
  - {always: weight(crouch_idle) == 1 and Pistol.hip_fire_weight == 0, from: 1s, until: 2s}
  - {at: 2.9s, that: weight(pistol_idle) == 1 and masked_weight(pistol_hip_fire) == 1}
