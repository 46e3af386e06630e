# Run has no exit to Attack, but while Walk is still fading into Run, Walk's exits count too.
graph: fighter.graph.yaml
duration: 2.5s
timeline:
  - {at: 0s, set: {pace: 0.3}}
  - {at: 0.5s, set: {pace: 1}}
  - {at: 0.6s, set: {attack: true}, for: 1f}
  - {at: 2.2s, set: {attack: true}, for: 1f}
expect:
  - {at: 0.55s, state: Run}
  - {at: 0.6s, state: Attack}
  - {always: in_state(Run), from: 2s}
