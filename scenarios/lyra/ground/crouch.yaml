# A crouch cuts the start short, and standing up again cuts the stop short.
graph: ../lyra.graph.yaml
duration: 3s
timeline:
  - {at: 0.2s, move: [1, 0]}
  - {at: 0.7s, crouch: true}
  - {at: 2s, move: [0, 0]}
  - {at: 2.4s, crouch: false}
expect:
  - {at: 0.7s, state: Cycle}
  - {at: 1.5s, that: weight(crouch_cycle_forward) == 1 and speed == 300}
  - {at: 2.35s, that: weight(crouch_stop_forward) == 1}
  - {at: 2.4s, that: weight(locomotion.Idle) == 1}
