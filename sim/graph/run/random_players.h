#pragma once

#include "sim/graph/run/tick.h"

namespace gaitkeeper::sim::graph {

[[nodiscard]] RandomState first_random_state(const RandomPlayer& player);

/// A reset begins a new entry, and the random numbers go on from where they were.
void update_random_player(Tick& tick, Index node, const Visit& visit, bool reset);

}  // namespace gaitkeeper::sim::graph
