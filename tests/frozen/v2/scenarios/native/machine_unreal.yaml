graph: machine_unreal.graph.yaml
rate: 30
duration: 45f
repeat: 2
timeline:
  - {at: 3f, move: [$tilt, 0]}
  - {at: 20f, set: {hit: true}, for: 1f}
  - {at: 22f, move: [0, 0]}
expect:
  - {notify: ouch, max: 2}
record: [weights, clips]
sweep: {tilt: [1, 0.4]}
