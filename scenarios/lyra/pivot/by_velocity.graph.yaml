# The Lyra graph with the other published test for a second reversal.
include: ../lyra.graph.yaml
constants: {repivot_test: by_velocity}
