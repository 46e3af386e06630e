#pragma once

#include "sim/graph/run/tick.h"

/// Starts, steers and blends the instances of montages.
namespace gaitkeeper::sim::graph {

/// The graph shows the result once the instances have next advanced.
void serve(Tick& tick, const MontageRequest& request);

void enter_section(Tick& tick, MontageInstance& instance, Index section);
/// The section that play goes on to from the present one, or `kNone`.
[[nodiscard]] Index following_section(const Tick& tick, const MontageInstance& instance);

void step_weight(Tick& tick, MontageInstance& instance, Ticks span);
/// Begins the blend-out if the end is near enough.
void check_ending(Tick& tick, MontageInstance& instance);
/// Removes the instances whose blend-out is over.
void remove_ended(Tick& tick);

}  // namespace gaitkeeper::sim::graph
