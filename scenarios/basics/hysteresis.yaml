# Walk turns into Run above 0.6 and back below 0.5, so a pace that wobbles around either
# threshold changes the state only once.
graph: fighter.graph.yaml
duration: 0.5s
repeat: 4
timeline:
  - {at: 0s, set: {pace: 0.55}}
  - {at: 0.25s, set: {pace: 0.65}}
expect:
  - {sequence: [Walk, Run]}
