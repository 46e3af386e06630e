#pragma once

#include <vector>

#include "sim/godot/state.h"
#include "sim/godot/tree.h"

namespace gaitkeeper::sim::godot {

/// Delaunay triangles with Godot's choices: the diagonal of cocircular points, the slivers that it
/// loses on the hull, and the order, which decides whose third corner runs on a shared side.
[[nodiscard]] std::vector<Triangle> triangulate(const std::vector<BlendPoint>& points);

/// Which points of a space play at `position`. For a discrete space, the nearest alone.
[[nodiscard]] Shares shares_at(const BlendSpace& space, const Vec2& position);

[[nodiscard]] float sample(const Curve& curve, float x);

}  // namespace gaitkeeper::sim::godot
