# The reload plays from the spine up, so the legs run on. It blends in and out over 0.25 s, and its
# curve keeps the hip-fire layer raised beneath it.
graph: ../lyra.graph.yaml
duration: 4.5s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 150f, play: reload}
expect:
  - {always: weight(jog_cycle_forward) == 1, from: 150f}
  - {always: masked_weight(reload) == 1 and Rifle.hip_fire_weight == 1, from: 164f, until: 225f}
  - {notify: magazine_in, at: 209f}
  - {at: 239f, that: montage_ended(reload)}
record: {bones: [hand_l]}
