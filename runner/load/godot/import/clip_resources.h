#pragma once

#include <map>
#include <string>
#include <vector>

#include "runner/load/godot/import/import_options.h"
#include "runner/load/godot/import/model_scene.h"
#include "runner/load/godot/resource/store.h"
#include "sim/base/finding.h"

namespace gaitkeeper::runner::godot {

/// The model's clips as Animation resources, after each one's own settings: its loop mode, its
/// slices, and what the file that it is saved to adds.
[[nodiscard]] std::map<std::string, const Resource*> make_clip_resources(
    const ModelScene& scene, const ImportOptions& options, const FileContext& file,
    std::vector<sim::Finding>& findings);

}  // namespace gaitkeeper::runner::godot
