# The recovery from a landing is added at 0.65. Its own weight goes from 0.1 to 1 over the first 0.4 s
# of a fall, so a drop of 0.2 s gives 0.55. A jump ends it early, and falls long enough to give 1.
graph: ../lyra.graph.yaml
duration: 2.7s
start: {position: [0, 0, 21]}
timeline:
  - {at: 0.6s, jump: true}
expect:
  - {sequence: [AirIdentity, LandRecovery, Identity, AirIdentity, LandRecovery, Identity], machine: Rifle.landing}
  - {at: 0.5s, that: weight(land_recovery) == 0.65 * 0.55}
  - {at: 2s, that: weight(land_recovery) == 0.65}
record: {bones: [head]}
