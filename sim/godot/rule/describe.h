#pragma once

#include <string_view>

#include "sim/godot/rule/parser.h"
#include "sim/model/catalog.h"

namespace gaitkeeper::sim::godot {

/// Adds an expression to the catalog's rules. Its steps must already count in the catalog's
/// variables.
[[nodiscard]] Index describe_rule(const ParsedRule& parsed, Catalog& catalog);

/// The least that a value must be to have a part or method that we can compute.
[[nodiscard]] ValueKind kind_with_member(std::string_view member);

}  // namespace gaitkeeper::sim::godot
