# A clock that counts the time in the state is later still: the clip has stood frozen for 0.6 s.
graph: state_clock.graph.yaml
duration: 2.5s
expect:
  - {at: 95f, state: Reload}
  - {at: 96f, state: Idle}
allow:
  - {code: auto-drift, reason: The drift is what this scenario shows.}
