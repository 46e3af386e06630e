#pragma once

#include <string>

#include "sim/graph/run/tick.h"

namespace gaitkeeper::sim::graph {

/// Adds an exit, with its operands' values, or gives one already there its later fate.
void record_exit(Tick& tick, Index machine, Index edge, Fate fate, std::string detail,
                 MachineExplanation& explanation);

void record_stack(const Tick& tick, const Crossfader& fader, MachineExplanation& explanation);

}  // namespace gaitkeeper::sim::graph
