#pragma once

#include <string>

#include "runner/scenario/scenario.h"

namespace gaitkeeper::runner {

/// Plays the scenario and tells why one tick went as it did. `machine` is `kNone` for all of them.
[[nodiscard]] std::string explain(const Scenario& scenario, sim::Ticks tick, sim::Index machine);

}  // namespace gaitkeeper::runner
