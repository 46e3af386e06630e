# Part of lyra.graph.yaml: the layers of the states in the air.
implementations:
  AirLayers:
    abstract: true
    layers:
      jump_start: {clip: jump_start}
      jump_start_loop: {clip: jump_start_loop}
      jump_apex: {clip: jump_apex}
      fall_loop: {clip: fall_loop}
      fall_land:
        evaluate: {clip: fall_land, teleport: false, sync_group: {name: locomotion, role: always_leader}}
        on_relevant: self.time = 0
        on_update: match(GroundDistance, ground_distance)
