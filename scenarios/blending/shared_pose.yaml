# The legs keep one clock and their full weight through a change of state and of linked layer.
graph: shared_pose.graph.yaml
duration: 3s
timeline:
  - {at: 0.2s, set: {pitch: 60}, over: 0.5s}
  - {at: 1s, set: {pace: 1}}
  - {at: 1.5s, set: {alert: true}}
  - {at: 1.7s, link: Torch}
  - {at: 2.5s, set: {alert: false}}
expect:
  - {always: abs(weight(run) + weight(idle) - 1) < 0.001}
  - {at: 2.4s, that: linked == Torch and curve(Tension) == 1}
  - {notify: foot_l, count: 3}
record: {bones: [hand_l, foot_l]}
