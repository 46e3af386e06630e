#pragma once

#include <vector>

#include "runner/load/gltf/gltf.h"
#include "runner/load/godot/resource/store.h"
#include "sim/base/finding.h"

namespace gaitkeeper::runner::godot {

/// What Godot's importer makes of a model: a `PackedScene`, or an `AnimationLibrary` if the
/// settings ask for one. Only skeletons and clips have properties.
[[nodiscard]] const Resource& import_model(const GltfFile& model, const Object& settings,
                                           const FileContext& file,
                                           std::vector<sim::Finding>& findings);

}  // namespace gaitkeeper::runner::godot
