# Settings for the scenarios in and below this folder.
defaults:
  rate: 60

# record: {movement: true, variables: all}   # more channels in the goldens
# tolerance: {weight: 0.001}
# allow:
#   - {code: notify-dropped, match: foot_l, reason: Steps are silent during a flinch.}
