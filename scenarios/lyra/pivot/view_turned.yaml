# A second reversal is told in the character's axes, so a half turn of the view while it brakes
# counts as one, though the stick has not moved in the world.
graph: ../lyra.graph.yaml
duration: 3s
timeline:
  - {at: 0s, move: [1, 0]}
  - {at: 150f, move: [-1, 0]}
  - {at: 154f, yaw: 180}
expect:
  - {sequence: [A, B], machine: Rifle.pivot}
  - {at: 154f, state: B, machine: Rifle.pivot}
