#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "sim/math/vector.h"

namespace gaitkeeper::sim {

/// Indices are those of the input points.
struct Triangulation {
  /// For each point, the first point at the same place. Only those appear below.
  std::vector<std::size_t> first_at_place;
  std::vector<std::array<std::size_t, 3>> triangles;  ///< Counter-clockwise.
  /// The outline; for points on one line, the segments between neighbours.
  std::vector<std::array<std::size_t, 2>> boundary;
};

/// The Delaunay triangulation of finite points. Where four or more lie on a circle, the choice
/// depends on their places and not on their order. A point within a millionth of the set's size
/// of the outline is on the outline, so rounding leaves no sliver there.
[[nodiscard]] Triangulation triangulate(std::span<const Vec2> points);

}  // namespace gaitkeeper::sim
