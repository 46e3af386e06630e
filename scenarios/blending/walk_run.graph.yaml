# A 1 s walk and a 2/3 s run, which share one phase.
include: clips.graph.yaml
movement: none
parameters: {pace: 0}
root:
  blend2: {a: {clip: walk}, b: {clip: run}, amount: pace, sync: true}
