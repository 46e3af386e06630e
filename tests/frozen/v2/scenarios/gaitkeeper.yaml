# Frozen at format version 1. Never edit or approve anything in this suite.
defaults: {rate: 60}
record: {movement: true}
tolerance: {weight: 0.001, time: 0.001, movement: 0.01}
budget: {depth: 8, active_clips: 16}
