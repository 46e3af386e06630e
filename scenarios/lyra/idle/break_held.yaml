# Crouching, aiming and a montage each start the 6 s wait again.
graph: ../lyra.graph.yaml
duration: 23s
timeline:
  - {at: 4s, crouch: true}
  - {at: 5s, crouch: false}
  - {at: 9s, set: {aiming: true}, for: 1s}
  - {at: 14.5s, play: reload}
expect:
  - {never: in_state(Rifle.idle.IdleBreak), until: 21.9s}
  - {at: 22s, state: IdleBreak, machine: Rifle.idle}
  - {notify: magazine_in, count: 1}
