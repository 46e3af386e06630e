# With the stick held, the landing gives way to running.
graph: ranger.graph.yaml
duration: 2.5s
timeline:
  - {at: 0.1s, move: [1, 0]}
  - {at: 1s, jump: true}
expect:
  - {sequence: [Idle, Move, Jump, Fall, Land, Move]}
  - {after: on_ground and not prev(on_ground), within: 0.15s, that: in_state(Move)}
