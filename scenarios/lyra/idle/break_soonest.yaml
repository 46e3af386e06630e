# At the origin the wait for an idle break is shortest: 6 s. The breaks take turns.
graph: ../lyra.graph.yaml
duration: 16s
expect:
  - {sequence: [Idle, IdleBreak, Idle, IdleBreak], machine: Rifle.idle}
  - {at: 359f, state: Idle, machine: Rifle.idle}
  - {at: 360f, state: IdleBreak, machine: Rifle.idle}
  - {at: 7s, that: weight(break_look_around) == 1}
  - {at: 15.5s, that: weight(break_stretch) == 1}
