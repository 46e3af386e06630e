#pragma once

#include <string>

#include "runner/load/gltf/gltf.h"
#include "runner/load/godot/import/import_options.h"
#include "runner/load/godot/import/model_scene.h"

namespace gaitkeeper::runner::godot {

/// The nodes and clips that Godot makes of a glTF file, with the names that it gives them, before
/// name hints and advanced settings apply. `stem` is the file's name without its suffix.
[[nodiscard]] ModelScene scene_from_gltf(const GltfFile& file, const std::string& stem,
                                         const ImportOptions& options);

}  // namespace gaitkeeper::runner::godot
