# With sync, the feet of both clips land together. At 70% run, a stride takes
# 0.3 * 1 + 0.7 * 2/3 = 0.767 s, and only the heavier clip is heard.
graph: walk_run.graph.yaml
duration: 3s
timeline:
  - {at: 0s, set: {pace: 0.7}}
expect:
  - {notify: foot_l, count: 4}
  - {notify: foot_l, clip: walk, dropped: true, count: 4}
record: {bones: [foot_l]}
