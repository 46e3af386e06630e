include: fighter.graph.yaml
semantics: unreal
