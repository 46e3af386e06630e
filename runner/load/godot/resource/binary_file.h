#pragma once

#include <string>
#include <string_view>

#include "runner/load/godot/resource/store.h"

namespace gaitkeeper::runner::godot {

[[nodiscard]] bool is_binary_resource(std::string_view bytes);

/// The main resource of a `.res` or `.scn`, compressed or not.
[[nodiscard]] const Resource& parse_binary_resource(std::string_view bytes,
                                                    const FileContext& file);

/// The `uid://` that a binary file states, or nothing. `head` need only be the file's start.
[[nodiscard]] std::string binary_resource_uid(std::string_view head, const std::string& file);

}  // namespace gaitkeeper::runner::godot
