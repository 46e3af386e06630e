# The same two clips, each on its own clock.
include: walk_run.graph.yaml
root:
  blend2: {a: {clip: walk}, b: {clip: run}, amount: pace}
