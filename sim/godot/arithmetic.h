#pragma once

#include <algorithm>
#include <cmath>

/// Godot's tolerances and wraps. Which tick a fade ends on, or a key fires on, depends on them and
/// on where the engine rounds to single precision, so every `float` under sim/godot is deliberate.
namespace gaitkeeper::sim::godot {

inline constexpr double kSlack = 0.00001;
/// The least weight at which method keys still fire.
inline constexpr float kFaintWeight = 0.00001F;

template <typename Real>
[[nodiscard]] bool negligible(Real value) {
  return std::abs(value) < static_cast<Real>(kSlack);
}

/// Not symmetric: the tolerance grows with `a`.
template <typename Real>
[[nodiscard]] bool alike(Real a, Real b) {
  const auto slack = static_cast<Real>(kSlack);
  return a == b || std::abs(a - b) < std::max(slack * std::abs(a), slack);
}

[[nodiscard]] inline bool below(double a, double b) { return a < b && !alike(a, b); }
[[nodiscard]] inline bool above(double a, double b) { return a > b && !alike(a, b); }
[[nodiscard]] inline bool at_most(double a, double b) { return a < b || alike(a, b); }
[[nodiscard]] inline bool at_least(double a, double b) { return a > b || alike(a, b); }

/// Times in a clip of this length that are further apart than this are never `alike`.
[[nodiscard]] inline double safe_margin(double length) { return 2 * kSlack * (1 + length); }

/// Quirk: a fade never quite reaches 0, so that keys on its first and last tick still fire.
template <typename Real>
[[nodiscard]] float kept_audible(Real weight) {
  return negligible(weight) ? kFaintWeight : static_cast<float>(weight);
}

/// Into [0, period), for a positive period.
[[nodiscard]] inline double wrapped(double time, double period) {
  if (time >= 0 && time < period) return time;
  const double rest = std::fmod(time, period);
  return rest < 0 ? rest + period : rest;
}

/// Into [0, length], going there and back. Even a time in range loses its last bits, as in Godot.
[[nodiscard]] inline double folded(double time, double length) {
  const double trips = (time - length) / (length * 2);
  return std::abs((trips - std::floor(trips)) * length * 2 - length);
}

/// A `Vector2`.
struct Point {
  float x{};
  float y{};

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(float factor) const { return {x * factor, y * factor}; }
  bool operator==(const Point&) const = default;
};

[[nodiscard]] inline float dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
[[nodiscard]] inline float cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
[[nodiscard]] inline float squared_distance(Point a, Point b) { return dot(a - b, a - b); }
[[nodiscard]] inline float distance(Point a, Point b) { return std::sqrt(squared_distance(a, b)); }

}  // namespace gaitkeeper::sim::godot
