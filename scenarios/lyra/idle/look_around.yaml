# Up to 50 degrees either way, the view turns and the feet stay. A dash lets the offset go.
graph: ../lyra.graph.yaml
duration: 3s
timeline:
  - {at: 0.2s, yaw: 50, over: 0.3s}
  - {at: 1s, yaw: -50, over: 0.5s}
  - {at: 2s, set: {dashing: true}}
expect:
  - {sequence: [Idle], machine: Rifle.idle}
  - {at: 0.9s, that: root_yaw_offset == -50 and aim_yaw == 50}
  - {at: 1.9s, that: root_yaw_offset == 50}
  - {at: 2.9s, that: root_yaw_offset < 0.2}
