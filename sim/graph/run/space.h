#pragma once

#include <span>

#include "sim/graph/run/tick.h"

namespace gaitkeeper::sim::graph {

/// A blend space's weights in this tick, which last until the next call. Applies its play rate to
/// `visit`.
std::span<const double> weigh_space(Tick& tick, const Node& node, Visit& visit, bool reset);

/// Begins the tick of a blend that owns a phase, and makes `visit` what its inputs share out.
void open_phase(Tick& tick, Index blend, Visit& visit, bool reset);

}  // namespace gaitkeeper::sim::graph
