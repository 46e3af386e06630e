#pragma once

#include "sim/graph/run/tick.h"

/// Linked layers: which implementation plays each layer, and the calls that play them.
namespace gaitkeeper::sim::graph {

[[nodiscard]] LinkState first_links(const Graph& graph);

/// Asks for the implementation with that symbol; for `none`, the graph's own layers.
void request_link(const Graph& graph, State& state, double symbol);
/// Acts on the requests so far. Call it only between blocks of statements.
void apply_links(Tick& tick);
/// Runs the `update` of each implementation that is linked.
void update_implementations(Tick& tick);

void update_layer_call(Tick& tick, Index node, Visit visit, bool reset);

}  // namespace gaitkeeper::sim::graph
