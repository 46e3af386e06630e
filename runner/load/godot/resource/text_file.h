#pragma once

#include <string_view>

#include "runner/load/godot/resource/store.h"

namespace gaitkeeper::runner::godot {

/// A `.tscn`, as a `PackedScene`, or the main resource of a `.tres`.
[[nodiscard]] const Resource& parse_text_resource(std::string_view text, const FileContext& file);

/// The `name = value` pairs of an `.import` file's `[remap]` and `[params]` sections.
[[nodiscard]] const Resource& parse_import_settings(std::string_view text, const FileContext& file);

}  // namespace gaitkeeper::runner::godot
