#pragma once

#include <string>
#include <vector>

#include "runner/load/yaml/node.h"
#include "sim/graph/definition.h"

namespace gaitkeeper::runner {

/// A blend space's keys, other than its inputs and points.
[[nodiscard]] const std::vector<std::string>& space_keys();

/// Reads those keys into a blend that has its inputs and points already.
void read_space_settings(const yaml::Node& body, const sim::graph::Switches& switches,
                         sim::graph::BlendDef& blend);

}  // namespace gaitkeeper::runner
