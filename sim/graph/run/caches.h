#pragma once

#include "sim/graph/run/tick.h"

/// Cached poses and layers' input poses: subtrees that run once, after all of their readers.
namespace gaitkeeper::sim::graph {

/// Each changes what its node hands to its input.
void enter_cache_reader(Tick& tick, Index reader, Visit& visit);
void enter_cache(const Tick& tick, Index cache, Visit& visit);

/// Hands the inertial blends that were asked for inside caches to each of their readers.
void forward_inertial_requests(Tick& tick);

/// Whether the player is in that branch, or in a cache whose heaviest reader is. Every player is
/// within `kNone`.
[[nodiscard]] bool plays_within(const Tick& tick, Index player, Index branch);

}  // namespace gaitkeeper::sim::graph
