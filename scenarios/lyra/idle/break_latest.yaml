# Where |x + y| ends in 9, the wait is longest: 15 s.
graph: ../lyra.graph.yaml
duration: 15.5s
start: {position: [-250, 30.5]}
expect:
  - {at: 899f, state: Idle, machine: Rifle.idle}
  - {at: 900f, state: IdleBreak, machine: Rifle.idle}
