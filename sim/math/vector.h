#pragma once

#include <cmath>
#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>

namespace gaitkeeper::sim {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;

// These fix the order of the sums, which glm does not promise to keep between versions.
[[nodiscard]] inline double dot(const Vec2& a, const Vec2& b) { return a.x * b.x + a.y * b.y; }
[[nodiscard]] inline double dot(const Vec3& a, const Vec3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
[[nodiscard]] inline double length(const Vec2& v) { return std::sqrt(sim::dot(v, v)); }
[[nodiscard]] inline double length(const Vec3& v) { return std::sqrt(sim::dot(v, v)); }

/// Zero stays zero.
template <typename Vector>
[[nodiscard]] Vector direction_of(const Vector& v) {
  const double size = sim::length(v);
  return size > 0 ? v / size : Vector(0);
}

}  // namespace gaitkeeper::sim
