# Half a stick walks, a full one runs, and letting go returns to Idle.
graph: ranger.graph.yaml
duration: 4s
timeline:
  - {at: 0.3s, move: [0.3, 0]}
  - {at: 1.2s, move: [1, 0]}
  - {at: 3s, move: [0, 0]}
expect:
  - {sequence: [Idle, Move, Idle]}
  - {at: 1s, that: weight(walk) > 0.99}
  - {at: 2.5s, that: weight(run) > 0.99}
  - {notify: foot_l, min: 2}
