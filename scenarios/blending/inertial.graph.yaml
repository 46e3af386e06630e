# A run that ends with an inertial blend in place of a crossfade.
include: clips.graph.yaml
movement: none
parameters: {halt: false}
root:
  machine:
    states:
      Run: {clip: run}
      Idle: {clip: idle}
    transitions:
      - {from: Run, to: Idle, when: halt, blend: inertial, duration: 0.3}
