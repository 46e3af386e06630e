# A jump is taken in the tick of the press: from a start, from a pivot and from a stop.
graph: ../lyra.graph.yaml
duration: 5.5s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 0.5s, jump: true}
  - {at: 2s, move: [-1, 0]}
  - {at: 2.4s, jump: true}
  - {at: 4s, move: [0, 0]}
  - {at: 4.3s, jump: true}
expect:
  - {at: 29f, state: Start}
  - {at: 143f, state: Pivot}
  - {at: 257f, state: Stop}
  - {after: jump, within: 0s, that: in_state(JumpStart)}
