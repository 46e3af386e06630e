#pragma once

#include <string_view>
#include <vector>

#include "sim/model/model.h"

namespace gaitkeeper::sim::expr {

/// Checks a scenario's `set` against declared parameters, and converts the value to their type.
[[nodiscard]] Command bind_parameter(const std::vector<VariableInfo>& variables,
                                     std::string_view name, const Literal& literal,
                                     const Source& source);

}  // namespace gaitkeeper::sim::expr
