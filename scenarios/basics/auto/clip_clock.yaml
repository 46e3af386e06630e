# The clock of the unreal semantics ignores the play rate. The fade starts 0.2 s late, and its
# second half blends from a frozen last frame.
graph: clip_clock.graph.yaml
duration: 1.5s
expect:
  - {at: 47f, state: Reload}
  - {at: 48f, state: Idle}
  - {at: 59f, that: weight(Idle) == 0.5}
allow:
  - {code: auto-drift, reason: The drift is what this scenario shows.}
