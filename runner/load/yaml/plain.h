#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runner/load/yaml/node.h"

namespace gaitkeeper::runner::yaml {

/// A short cut for what most scenarios are: ASCII, block maps and lists, brackets that close on
/// their line, and unquoted one-line values. yaml-cpp takes longer to read one than the simulator
/// takes to play it. It gives just what `parse_in_full` gives, or nothing; it never finds fault.
[[nodiscard]] std::optional<Node> parse_plain(std::string_view text, const std::string& file);

/// All of YAML, through yaml-cpp.
[[nodiscard]] Node parse_in_full(std::string_view bytes, const std::string& file);

}  // namespace gaitkeeper::runner::yaml
