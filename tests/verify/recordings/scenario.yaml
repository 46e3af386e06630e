# A loop over its seam, backwards and after a seek; a fade into a clip that ends; a ping-pong that
# lacks some tracks; and a filtered layer on top.
graph: scene.tscn
rate: 10
duration: 34f
timeline:
  - {at: 1f, set: {parameters/Scale/scale: 1.7}}
  - {at: 6f, set: {parameters/Scale/scale: -1.3}}
  - {at: 10f, set: {parameters/Scale/scale: 1.1, parameters/Seek/seek_request: 0.33}}
  - {at: 11f, travel: {machine: Body, to: attack}}
  - {at: 18f, travel: {machine: Body, to: sway}}
  - {at: 27f, set: {parameters/Add/add_amount: 0.6}}
  - {at: 32f, set: {parameters/Add/add_amount: 0}}
