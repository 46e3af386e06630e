include: step.graph.yaml
clips:
  step: {length: 0.5, notifies: [{name: footstep, at: 0.48, threshold: 0.1}]}
