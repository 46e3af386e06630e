graph: machine.graph.yaml
duration: 5s
start: {position: [10, 20], velocity: [0, 0], yaw: 15}
timeline:
  - {at: 0.5s, move: [1, 0]}
  - {at: 1s, set: {aim: 0.5}, over: 500ms}
  - {at: 1.5s, move: [0, -1], over: 0.2s}
  - {at: 2s, jump: true}
  - {at: 2.05s, set: {hit: true}, for: 0.1s}
  - {at: 3s, noise: {move: 0.05, seed: 7}, for: 0.5s}
  - {at: 3.6s, hitch: 100ms}
  - {at: 4s, crouch: true, yaw: 90}
  - {at: 4.5s, move: [0, 0]}
expect:
  - {at: 1s, state: Run, machine: gait}
  - {at: 1s, that: speed == 500}
  - {sequence: [Idle, Move, Hop, Hit, Idle, Move, Idle], machine: main}
  - {notify: take off, min: 0, max: 1}
  - {always: depth <= 3}
  - {never: in_state(Hop) and time < 2}
  - {after: hit, within: 0.2s, that: weight(flinch) > 0.9}
  - {min_stay: 2f, state: Hit}
record: {state_events: true, curves: all, variables: [aim, hit]}
allow: [{code: notify-dropped, reason: The golden holds each kind of drop.}]
sweep: {rate: [30, 60, 144]}
