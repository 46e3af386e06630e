#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/base/index.h"

namespace gaitkeeper::sim {

/// A bone relative to its parent, in the units and axes of the file that it came from.
struct Transform {
  std::array<float, 3> translation{0, 0, 0};
  std::array<float, 4> rotation{0, 0, 0, 1};  ///< x, y, z, w.
  std::array<float, 3> scale{1, 1, 1};
};

struct Bone {
  std::string name;
  Index parent{kNone};
  Transform rest;
};

/// Parents come before their children.
struct Skeleton {
  std::vector<Bone> bones;
};

/// `require_name`, but a graph that has no bones is told where they come from.
Index require_bone(const std::vector<Bone>& bones, std::string_view name, const Source& source);

}  // namespace gaitkeeper::sim
