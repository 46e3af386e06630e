#pragma once

#include <optional>

#include "sim/graph/run/tick.h"

namespace gaitkeeper::sim::graph {

/// Runs the rules of the exits that are open to a machine, records those that are held back, and
/// returns the one to take. Its path stays in the scratch space until the next call.
[[nodiscard]] std::optional<Candidate> choose_exit(Tick& tick, Index machine,
                                                   MachineExplanation* explanation);

}  // namespace gaitkeeper::sim::graph
