#pragma once

#include "runner/check/findings/findings.h"
#include "runner/check/findings/solver.h"

namespace gaitkeeper::runner::findings {

/// Adds `ambiguous-transition`, `shadowed-transition`, and `stuck-state` where rules are the cause.
void check_exits(const sim::Catalog& catalog, sim::Index machine, Solver& solver, Findings& found);

}  // namespace gaitkeeper::runner::findings
