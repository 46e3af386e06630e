record: {variables: [root_yaw_offset]}
allow:
  - code: notify-doubled
    match: _stop_
    reason: Stop has its own sync group, so its first footfall can meet one of the fading cycle's.
  - code: weight-pop
    match: hip_fire
    reason: Lyra raises and lowers the weapon with no blend.
