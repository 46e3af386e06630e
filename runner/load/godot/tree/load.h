#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "runner/load/yaml/node.h"
#include "sim/model/model.h"

namespace gaitkeeper::runner::godot {

/// `tree` is a node path, and may be empty when the scene has only one AnimationTree.
[[nodiscard]] std::shared_ptr<const sim::Model> load_scene_model(const std::filesystem::path& file,
                                                                 const std::string& tree,
                                                                 const sim::Source& named_at);

/// `graph` is the content of `file`. A scenario's `tree` overrides the file's.
[[nodiscard]] std::shared_ptr<const sim::Model> load_wrapper_model(
    const std::filesystem::path& file, const yaml::Node& graph, const std::string& tree);

}  // namespace gaitkeeper::runner::godot
