#pragma once

#include <vector>

#include "runner/load/godot/import/import_options.h"
#include "runner/load/godot/import/model_scene.h"
#include "runner/load/godot/resource/store.h"
#include "sim/base/finding.h"

namespace gaitkeeper::runner::godot {

/// Name hints and the import settings that act on the whole model, in Godot's order. Slices and
/// loop modes come after these.
void apply_model_settings(ModelScene& scene, const ImportOptions& options, Store& store,
                          std::vector<sim::Finding>& findings);

}  // namespace gaitkeeper::runner::godot
