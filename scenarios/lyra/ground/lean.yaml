# A runner leans by 0.0375 of its yaw speed, and by 0.025 when it aims. The lean clips stand for
# 20 degrees, so 40 degrees a second gives them 0.075, and then 0.05.
graph: ../lyra.graph.yaml
duration: 4.5s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 2.5s, yaw: 20, over: 0.5s}
  - {at: 3.5s, set: {aiming: true}}
  - {at: 3.5s, yaw: 0, over: 0.5s}
expect:
  - {at: 2.9s, that: lean_angle == 1.5 and weight(lean_right) == 0.075}
  - {at: 3.9s, that: lean_angle == -1 and weight(lean_left) == 0.05}
  - {at: 4.4s, that: weight(lean_left) == 0}
record: {bones: [head]}
