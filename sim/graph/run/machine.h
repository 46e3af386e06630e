#pragma once

#include "sim/graph/run/tick.h"

namespace gaitkeeper::sim::graph {

void update_machine(Tick& tick, Index node, const Visit& visit, bool reset);

}  // namespace gaitkeeper::sim::graph
