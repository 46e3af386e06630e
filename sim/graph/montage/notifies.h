#pragma once

#include "sim/graph/run/tick.h"

namespace gaitkeeper::sim::graph {

/// The montages' own, other than branching points. They come before the graph's players'.
void collect_montage_notifies(Tick& tick);
/// Those of the clips in slots, which come last.
void collect_slot_notifies(Tick& tick);

[[nodiscard]] bool is_branching_state_open(const Tick& tick, Index notify);

}  // namespace gaitkeeper::sim::graph
