defaults: {rate: 60}
record: {movement: true}
tolerance: {weight: 0.01}
allow: [{code: flicker, reason: An example.}]
budget: {depth: 4}
