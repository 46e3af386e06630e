allow:
  - code: notify-doubled
    match: foot_
    reason: Walk and run step together, and the game ignores a second footstep in one frame
