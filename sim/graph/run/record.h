#pragma once

#include "sim/graph/run/tick.h"

namespace gaitkeeper::sim::graph {

/// Writes the tick's machines, clips and variables to the frame.
void record_frame(Tick& tick);

}  // namespace gaitkeeper::sim::graph
