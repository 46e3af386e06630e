#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "sim/model/model.h"

namespace gaitkeeper::runner {

/// Reads and compiles a graph file or a Godot scene. `tree` is the node path of a scene's
/// AnimationTree, and may be empty when it has only one.
[[nodiscard]] std::shared_ptr<const sim::Model> load_model(const std::filesystem::path& path,
                                                           const std::string& tree,
                                                           const sim::Source& named_at);

}  // namespace gaitkeeper::runner
