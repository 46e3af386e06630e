# With the stick held, a landing goes straight into the cycle. The landing leads their sync group, so
# the cycle waits at its end for the 0.2 s of the fade.
graph: ../lyra.graph.yaml
duration: 4s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 2.5s, jump: true}
expect:
  - {sequence: [Start, Cycle, JumpStart, JumpStartLoop, JumpApex, FallLoop, FallLand, Cycle], machine: locomotion}
  - {always: "in_state(Cycle) and clip_time(jog_cycle_forward) == prev(clip_time(jog_cycle_forward))", from: 212f, until: 222f}
