# Without a graph file, a scenario feeds the tree as the game's script would.
graph: ranger.tscn
duration: 1.5s
timeline:
  - {at: 0s, set: {velocity: [0, 0, 0], is_on_floor(): true}}
  - {at: 0.2s, set: {velocity: [0, 0, -3], parameters/Body/Move/blend_position: 3}}
  - {at: 0.6s, set: {parameters/Attack/request: fire}}
  - at: 1.3s
    set: {velocity: [0, 4, -3], is_on_floor(): false}
    travel: {machine: parameters/Body/playback, to: Jump}
expect:
  - {sequence: [Idle, Move, Jump]}
  - {notify: strike, count: 1}
