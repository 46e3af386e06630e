# Left alone, a pivot ends when its clip opens the TransitionToLocomotion window, with a 0.5 s fade.
# Stride warping stays off until 0.15 s past the turning point.
graph: ../lyra.graph.yaml
duration: 4s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 2.5s, move: [-1, 0]}
expect:
  - {sequence: [Start, Cycle, Pivot, Cycle], machine: locomotion}
  - {sequence: [A], machine: Rifle.pivot}
  - {at: 2.5s, that: weight(Pivot) > 0}
  - {always: Rifle.pivot_stride_alpha == 0, until: 2.7s}
  - {at: 3.1s, that: Rifle.pivot_stride_alpha == 1}
  - {after: notify_active(TransitionToLocomotion), within: 1f, that: in_state(Cycle)}
record: {variables: [Rifle.pivot_stride_alpha, stride_scale]}
