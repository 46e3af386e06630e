#pragma once

#include "sim/graph/run/tick.h"

namespace gaitkeeper::sim::graph {

/// Counts a player towards the pace of its synced blend. One of a blend's players leads the others,
/// and stands for the blend in its sync group.
void join_phase(Tick& tick, Index player);
/// Whether another player leads its synced blend.
[[nodiscard]] inline bool follows_sample(const Tick& tick, Index player) {
  const Index phase = tick.graph.players[player].phase;
  return phase != kNone && tick.state.phases[phase].lead != player;
}
/// Moves such a player, after the one that leads.
void follow_phase(Tick& tick, Index player);

/// Whether the player moves with its sync group in this tick.
[[nodiscard]] bool is_in_group(const Tick& tick, Index player);

/// Moves a player, or the synced blend that it leads, at its own pace.
void advance_alone(Tick& tick, Index player);

/// Moves a group's leader by itself, and its other members to the same place in their cycles.
void advance_group(Tick& tick, Index group);

}  // namespace gaitkeeper::sim::graph
