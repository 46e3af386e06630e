# Linking another weapon in mid-pivot ends the pivot in that tick, with an inertial blend into the new
# weapon's cycle. It is a new instance, so the next pivot starts in A with its variables afresh.
graph: ../lyra.graph.yaml
duration: 4.2s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 2s, move: [-1, 0]}
  - {at: 2.5s, move: [1, 0]}
  - {at: 3s, link: Pistol}
  - {at: 3.6s, move: [-1, 0]}
expect:
  - {sequence: [Start, Cycle, Pivot, Cycle, Pivot], machine: locomotion}
  - {at: 179f, that: in_state(Rifle.pivot.B) and Rifle.pivot_stride_alpha > 0}
  - {at: 180f, that: weight(pistol_cycle_forward) == 1 and Pistol.pivot_stride_alpha == 0}
  - {never: weight(jog_pivot_backward) > 0 or weight(jog_cycle_forward) > 0, from: 180f, until: 3.6s}
  - {sequence: [A], machine: Pistol.pivot}
record: {bones: [hand_r]}
