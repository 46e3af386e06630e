include: reload.graph.yaml
auto_clock: clip
