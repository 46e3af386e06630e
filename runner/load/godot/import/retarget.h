#pragma once

#include "runner/load/godot/import/import_options.h"
#include "runner/load/godot/import/model_scene.h"

namespace gaitkeeper::runner::godot {

/// What a skeleton's bone map does to names and to the set of tracks. Godot also turns the rests
/// to its profile's axes, which changes poses but no weight or time, and is left out.
void apply_bone_map(ModelScene& scene, sim::Index skeleton, const Resource& bone_map,
                    const ItemOptions& options);

}  // namespace gaitkeeper::runner::godot
