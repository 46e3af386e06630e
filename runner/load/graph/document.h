#pragma once

#include <string>
#include <vector>

#include "runner/load/yaml/node.h"

namespace gaitkeeper::runner {

/// Replaces a graph file's `include` with the keys of the files that it names, and adds those
/// files to `files`. Each value keeps the position that it was written at.
[[nodiscard]] yaml::Node merge_includes(yaml::Node graph, std::vector<std::string>& files);

/// Lays `own` over `base`, as a file lies over one that it includes.
void extend(yaml::Node& base, yaml::Node own);

/// A path that a file gives, which is relative to that file.
[[nodiscard]] std::filesystem::path path_named_by(const yaml::Node& node);

}  // namespace gaitkeeper::runner
