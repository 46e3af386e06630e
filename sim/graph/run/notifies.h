#pragma once

#include "sim/graph/run/tick.h"

namespace gaitkeeper::sim::graph {

/// A `Notify` event, or a `NotifyDropped` one.
[[nodiscard]] Event judge_weight(const Tick& tick, Index clip, Index key, double weight,
                                 double threshold);
/// Fires or drops a montage's notify, or notes that the montage is inside it.
void deliver_montage_notify(Tick& tick, const Event& verdict);

/// Turns what the players crossed into events: instants, then ends, then beginnings.
void dispatch_notifies(Tick& tick);

}  // namespace gaitkeeper::sim::graph
