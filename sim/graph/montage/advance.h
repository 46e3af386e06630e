#pragma once

#include "sim/graph/run/tick.h"

namespace gaitkeeper::sim::graph {

/// Before the graph's statements: serves the timeline's requests, steps all weights, advances all
/// positions, and leaves samples for the slots.
void advance_montages(Tick& tick);

/// After the tick's notifies and clips are in the frame: adds the instances and their events.
void record_montages(Tick& tick);

}  // namespace gaitkeeper::sim::graph
