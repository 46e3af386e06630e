#pragma once

#include "sim/graph/run/tick.h"

/// The nodes that share their weight out among their inputs.
namespace gaitkeeper::sim::graph {

void update_blend(Tick& tick, Index node, Visit visit, bool reset);
void update_add(Tick& tick, Index node, const Visit& visit);
void update_one_shot(Tick& tick, Index node, const Visit& visit, bool reset);

}  // namespace gaitkeeper::sim::graph
