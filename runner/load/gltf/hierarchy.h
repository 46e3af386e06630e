#pragma once

#include <string>
#include <vector>

#include "runner/load/gltf/document.h"
#include "runner/load/gltf/gltf.h"

namespace gaitkeeper::runner::gltf {

/// Fills in the nodes, the skins, the scene and the skeleton.
void read_hierarchy(const Document& document, GltfFile& file);

/// The first to have a name keeps it, and a repeat becomes `NAME_2`.
[[nodiscard]] std::vector<std::string> without_repeats(std::vector<std::string> names);

}  // namespace gaitkeeper::runner::gltf
