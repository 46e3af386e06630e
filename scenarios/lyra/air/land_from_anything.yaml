# A hitch can swallow the rest of a jump, so every air state must be able to land. The two
# loops first take their usual exit, which is listed earlier, and so land a few ticks late.
graph: ../lyra.graph.yaml
duration: 8s
timeline:
  - {at: 30f, jump: true}
  - {at: 33f, hitch: 1.1s}
  - {at: 150f, jump: true}
  - {at: 169f, hitch: 0.9s}
  - {at: 270f, jump: true}
  - {at: 300f, hitch: 1s}
  - {at: 390f, jump: true}
  - {at: 445f, hitch: 0.5s}
expect:
  - {at: 32f, state: JumpStart}
  - {at: 168f, state: JumpStartLoop}  # the take-off clip lasts 18 ticks
  - {at: 222f, state: JumpApex}
  - {at: 299f, state: JumpApex}
  - {at: 444f, state: FallLoop}       # 0.133 s before the apex clip's 0.7 s are over
  - {at: 474f, state: FallLand}
  - {after: on_ground, within: 3f, state: Idle, machine: locomotion}
allow:
  - {code: ambiguous-transition, reason: After a hitch the order of the exits is meant to decide.}
