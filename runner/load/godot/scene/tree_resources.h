#pragma once

#include <set>
#include <string>
#include <vector>

#include "runner/load/godot/resource/resource.h"
#include "sim/base/finding.h"

namespace gaitkeeper::runner::godot {

struct TreeResources {
  std::set<std::string> clips_played;
  std::vector<sim::Finding> findings;
};

[[nodiscard]] bool is_animation_node(const Resource& resource);

/// Reads all that a tree's root refers to. Refuses cycles, and nodes that a script defines.
[[nodiscard]] TreeResources read_tree_resources(const Resource& root);

}  // namespace gaitkeeper::runner::godot
