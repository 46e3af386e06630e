# Has every kind of map and every choice, for schemas/check.py to spoil one at a time.
graph: native.graph.yaml
duration: 2f
start: {yaw: 0}
timeline:
  - {at: 1f, jump: true}
  - {at: 0f, play: {montage: swing}, set_rate: {montage: swing, rate: 2}}
  - {at: 1f, jump_to: {montage: swing, section: Start}, set_next: {montage: swing, section: Start}}
  - {at: 1f, stop: {montage: swing}}
sweep: {rate: [60, 30]}
expect:
  - {at: 0f, state: A}
  - {sequence: [A, B]}
  - {always: depth <= 2}
  - {never: depth > 2}
  - {notify: step, args: [true, 2], count: 0}
  - {after: jump, within: 1f, state: B}
  - {min_stay: 1f}
  - {same_at_every_rate: [states]}
feet: [{bone: root}]
explore: {amount: {min: 0, max: 1}}
