# A hitch can swallow the rest of a jump, so every air state must be able to land. The two
# loops first take their usual exit, which is listed earlier, and so land a few ticks late.
graph: ../lyra.graph.yaml
duration: 8s
timeline:
  - {at: 30f, jump: true}
  - {at: 33f, hitch: 1.1s}
  - {at: 150f, jump: true}
  - {at: 157f, hitch: 1.1s}
  - {at: 270f, jump: true}
  - {at: 290f, hitch: 1s}
  - {at: 390f, jump: true}
  - {at: 428f, hitch: 0.5s}
expect:
  - {at: 32f, state: JumpStart}
  - {at: 156f, state: JumpStartLoop}
  - {at: 289f, state: JumpApex}
  - {at: 427f, state: FallLoop}
  - {at: 222f, state: JumpApex}
  - {at: 457f, state: FallLand}
  - {after: on_ground, within: 3f, state: Idle, machine: locomotion}
allow:
  - {code: ambiguous-transition, reason: After a hitch the order of the exits is meant to decide.}
