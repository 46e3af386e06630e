#pragma once

#include <cmath>
#include <numbers>

namespace gaitkeeper::sim {

inline constexpr double kPi = std::numbers::pi;

[[nodiscard]] constexpr double radians(double angle) { return angle * (kPi / 180); }
[[nodiscard]] constexpr double degrees(double angle) { return angle * (180 / kPi); }

/// The same direction, in (-180, 180].
[[nodiscard]] inline double wrap_degrees(double angle) {
  const double rest = std::fmod(angle, 360.0);
  if (rest > 180) return rest - 360;
  return rest <= -180 ? rest + 360 : rest;
}

/// The functions of <cmath> with the same bits on every system, which libm does not give. They use
/// only operations that IEEE 754 defines exactly, and stay within about one unit in the last place
/// (for angles, up to 1e14). Angles are radians; special values follow C.
namespace portable {

[[nodiscard]] double sin(double x);
[[nodiscard]] double cos(double x);
[[nodiscard]] double tan(double x);
[[nodiscard]] double asin(double x);
[[nodiscard]] double acos(double x);
[[nodiscard]] double atan(double x);
[[nodiscard]] double atan2(double y, double x);
[[nodiscard]] double exp(double x);
[[nodiscard]] double exp2(double x);
[[nodiscard]] double log(double x);
[[nodiscard]] double pow(double base, double exponent);

}  // namespace portable
}  // namespace gaitkeeper::sim
