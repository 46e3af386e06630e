#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace gaitkeeper::sim {

/// `Cubic` and `HermiteCubic` are one shape, but shorten a returning crossfade differently.
enum class BlendCurve : std::uint8_t {
  Linear,
  Cubic,
  HermiteCubic,
  Sinusoidal,
  QuadraticInOut,
  CubicInOut,
  QuarticInOut,
  QuinticInOut,
  CircularIn,
  CircularOut,
  CircularInOut,
  ExponentialIn,
  ExponentialOut,
  ExponentialInOut,
};

/// As graphs spell them, in the enum's order.
[[nodiscard]] const std::vector<std::string>& blend_curve_names();

/// Exactly 0 up to x = 0, and exactly 1 from x = 1.
[[nodiscard]] double ease(BlendCurve curve, double x);

/// Names an author's own curve by its values at each tenth of a fade: "custom 0 0.03 … 1", or
/// "linear" if it is that.
[[nodiscard]] std::string describe_curve(const std::function<double(double)>& curve);

}  // namespace gaitkeeper::sim
