include: machine.graph.yaml
semantics: unreal
movement: {preset: lyra}
