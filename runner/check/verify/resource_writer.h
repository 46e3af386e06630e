#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runner/load/godot/resource/resource.h"

/// Godot's text formats, written from what we have read. Only built-in animation types come out, so
/// whatever a project's files hold, no script can reach the engine.
namespace gaitkeeper::runner::verify {

/// The resources that keys hold. Each reaches the engine as an empty one, named by its index here.
using StandIns = std::vector<const godot::Link*>;

/// A `.tres`, with all that it refers to inside it. Transform tracks lose their keys.
[[nodiscard]] std::string write_resource(const godot::Resource& resource, StandIns& stand_ins);

/// A `.tscn` whose one node is the tree, with its root and its saved parameters.
[[nodiscard]] std::string write_tree_scene(const godot::Object& tree);

/// Gives the path at which a clip is saved instead of at the one in the project.
using SavePath = std::function<std::string(const std::string& original)>;

/// An `.import` file with the settings that bear on clips.
[[nodiscard]] std::string write_import_settings(const godot::Object& settings,
                                                const SavePath& save_path);

}  // namespace gaitkeeper::runner::verify
