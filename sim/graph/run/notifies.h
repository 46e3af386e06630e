#pragma once

#include "sim/graph/run/tick.h"

namespace gaitkeeper::sim::graph {

/// Turns what the players crossed into events: instants, then ends, then beginnings.
void dispatch_notifies(Tick& tick);

}  // namespace gaitkeeper::sim::graph
