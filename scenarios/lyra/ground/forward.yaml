# Start, cycle and stop, with the feet recorded. The stop clip reaches its point of rest just as
# the character does.
graph: ../lyra.graph.yaml
duration: 5s
timeline:
  - {at: 0.5s, move: [1, 0]}
  - {at: 3s, move: [0, 0]}
expect:
  - {sequence: [Idle, Start, Cycle, Stop, Idle], machine: locomotion}
  - {at: 1s, that: weight(jog_start_forward) == 1}
  - {notify: foot_l, clip: jog_cycle_forward, count: 0, until: 2.45s}  # Start leads until it is gone
  - {at: 2.9s, that: weight(jog_cycle_forward) == 1 and stride_scale == 1}
  - {at: 3.25s, that: speed == 0 and abs(curve(Distance)) < 1}
  - {at: 3.5s, that: weight(jog_stop_forward) == 1}
record: {curves: [Distance], bones: [foot_l]}
