#pragma once

#include <vector>

#include "runner/load/gltf/gltf.h"
#include "runner/load/godot/import/import_options.h"

namespace gaitkeeper::runner::godot {

/// Which glTF nodes Godot turns into bones. glTF has only skins, which may overlap or have gaps.
struct SkeletonPlan {
  std::vector<sim::Index> skeleton_of;  ///< By node; `kNone` for one that is not a bone.
  /// Each skeleton's nodes, depth first, and siblings by their place in the file.
  std::vector<std::vector<sim::Index>> bones;
};

[[nodiscard]] SkeletonPlan plan_skeletons(const GltfFile& file, const ImportOptions& options);

/// The nodes that Godot puts at the top of the scene.
[[nodiscard]] std::vector<sim::Index> top_nodes(const GltfFile& file, const ImportOptions& options);

}  // namespace gaitkeeper::runner::godot
