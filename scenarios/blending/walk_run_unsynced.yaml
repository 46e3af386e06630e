# Without sync the clips drift apart: at an even blend each is heard at its own pace, and the foot
# in the golden shuffles where it should stride.
graph: walk_run_unsynced.graph.yaml
duration: 3s
timeline:
  - {at: 0s, set: {pace: 0.5}}
expect:
  - {notify: foot_l, clip: walk, count: 3}
  - {notify: foot_l, clip: run, count: 5}
record: {bones: [foot_l]}
allow:
  - {code: notify-doubled, reason: Feet that are out of step are what this scenario shows.}
