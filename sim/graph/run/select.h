#pragma once

#include "sim/graph/run/tick.h"

namespace gaitkeeper::sim::graph {

void update_select(Tick& tick, Index node, Visit visit, bool reset);

}  // namespace gaitkeeper::sim::graph
