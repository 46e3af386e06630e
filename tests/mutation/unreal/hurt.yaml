graph: hero.graph.yaml
duration: 3s
timeline:
  - {at: 0.3s, play: combo}
  - {at: «0.7 in 0.4..0.65»s, play: hurt}
