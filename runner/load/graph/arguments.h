#pragma once

#include <vector>

#include "runner/load/yaml/node.h"
#include "sim/base/datum.h"

namespace gaitkeeper::runner {

/// A notify's `args`: a list of any data. Anything else is one argument, and nothing is none.
[[nodiscard]] std::vector<sim::Datum> read_arguments(const yaml::Node& node);

}  // namespace gaitkeeper::runner
