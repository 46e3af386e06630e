#pragma once

#include <utility>
#include <vector>

#include "runner/load/godot/tree/builder.h"
#include "sim/base/finding.h"

namespace gaitkeeper::runner::godot {

/// `stuck-state` and `phase-mismatch`, each with the place that it is about.
[[nodiscard]] std::vector<std::pair<Place, sim::Finding>> timing_findings(
    const compiled::Tree& tree, const sim::Catalog& catalog,
    const std::vector<NodeOrigin>& origins);

}  // namespace gaitkeeper::runner::godot
