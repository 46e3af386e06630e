#pragma once

#include "sim/graph/run/tick.h"

namespace gaitkeeper::sim::graph {

/// Whether the player moves with its sync group in this tick.
[[nodiscard]] bool is_in_group(const Player& player, const PlayerState& now);

/// Moves a group's leader by itself, and its other members to the same place in their cycles.
void advance_group(Tick& tick, Index group);

/// Moves a synced blend's phase on by dt / Σ wT.
void advance_phase(Tick& tick, Index phase);
void follow_phase(Tick& tick, Index player);

}  // namespace gaitkeeper::sim::graph
