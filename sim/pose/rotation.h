#pragma once

#include <array>
#include <cmath>

#include "sim/math/portable.h"
#include "sim/math/vector.h"

namespace gaitkeeper::sim {

[[nodiscard]] inline Vec3 to_vector(const std::array<float, 3>& v) { return {v[0], v[1], v[2]}; }

[[nodiscard]] inline std::array<float, 3> to_floats(const Vec3& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

[[nodiscard]] inline Vec3 cross_product(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The same angle, from −π to π.
[[nodiscard]] inline double within_half_turn(double angle) {
  return angle - 2 * kPi * std::floor(angle / (2 * kPi) + 0.5);
}

/// A quaternion for the work outside the kernels. glm's would call the platform's trigonometry.
struct Rotation {
  Vec3 v{0};
  double w{1};

  [[nodiscard]] static Rotation from(const std::array<float, 4>& q) {
    return {{q[0], q[1], q[2]}, q[3]};
  }
  [[nodiscard]] static Rotation about(const Vec3& unit_axis, double angle) {
    return {unit_axis * portable::sin(angle / 2), portable::cos(angle / 2)};
  }

  [[nodiscard]] std::array<float, 4> floats() const {
    const std::array<float, 3> xyz = to_floats(v);
    return {xyz[0], xyz[1], xyz[2], static_cast<float>(w)};
  }
  [[nodiscard]] Rotation inverse() const { return {-v, w}; }
  [[nodiscard]] Rotation scaled(double factor) const { return {v * factor, w * factor}; }
  [[nodiscard]] Rotation plus(const Rotation& other) const { return {v + other.v, w + other.w}; }
  [[nodiscard]] double dot(const Rotation& other) const {
    return sim::dot(v, other.v) + w * other.w;
  }
  /// Zero becomes the identity.
  [[nodiscard]] Rotation normalised() const {
    const double size = std::sqrt(dot(*this));
    return size > 0 ? scaled(1 / size) : Rotation{};
  }
  /// The same rotation, with the sign that is nearer to `other`.
  [[nodiscard]] Rotation beside(const Rotation& other) const {
    return dot(other) < 0 ? scaled(-1) : *this;
  }
  /// How far it turns about an axis, leaving aside any swing of the axis itself.
  [[nodiscard]] double twist_about(const Vec3& unit_axis) const {
    return within_half_turn(2 * portable::atan2(sim::dot(v, unit_axis), w));
  }

  [[nodiscard]] Rotation operator*(const Rotation& other) const {
    return {other.v * w + v * other.w + cross_product(v, other.v),
            w * other.w - sim::dot(v, other.v)};
  }
  [[nodiscard]] Vec3 operator*(const Vec3& point) const {
    const Vec3 twice = cross_product(v, point) * 2.0;
    return point + twice * w + cross_product(v, twice);
  }
};

/// Turns a point about Z, from X towards Y.
[[nodiscard]] inline Vec3 turned_by_yaw(const Vec3& point, double yaw) {
  if (yaw == 0) return point;
  const double sine = portable::sin(radians(yaw));
  const double cosine = portable::cos(radians(yaw));
  return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine, point.z};
}

}  // namespace gaitkeeper::sim
