# A shot raises the weapon at once and for 0.5 s. Then it loses a sixtieth of its weight each tick.
# Aiming drops the layer when upright on the ground, and raises it when crouched or in the air.
graph: ../lyra.graph.yaml
duration: 4.5s
timeline:
  - {at: 30f, set: {firing: true}, for: 1f}
  - {at: 2s, set: {aiming: true}}
  - {at: 2.2s, set: {firing: true}, for: 1f}
  - {at: 3s, crouch: true, for: 0.5s}
  - {at: 4s, jump: true}
expect:
  - {always: Rifle.hip_fire_weight == 1, from: 30f, until: 60f}
  - {at: 119f, that: "Rifle.hip_fire_weight == pow(59 / 60, 60)"}
  - {always: "Rifle.hip_fire_weight == if(crouching or not on_ground, 1, 0)", from: 2s}
record: {variables: [Rifle.hip_fire_weight]}
