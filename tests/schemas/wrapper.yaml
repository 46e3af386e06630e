graph: wrapper.graph.yaml
duration: 2f
timeline:
  - {at: 0f, travel: {to: idle}}
  - {at: 1f, stop: {machine: parameters/playback}}
expect:
  - {audio: Sfx, count: 0}
  - {animation: Effects, args: [flash], count: 0}
