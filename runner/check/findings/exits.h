#pragma once

#include "runner/check/findings/findings.h"
#include "runner/check/findings/solver.h"

namespace gaitkeeper::runner::findings {

/// Adds `ambiguous-transition`, `shadowed-transition` and a native graph's `stuck-state`.
void check_exits(const sim::Catalog& catalog, const sim::MachineInfo& machine, Rules& rules,
                 Solver& solver, Findings& found);

}  // namespace gaitkeeper::runner::findings
