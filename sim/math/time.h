#pragma once

#include <cmath>
#include <cstdint>

namespace gaitkeeper::sim {

/// Whole simulation steps, so long runs cannot drift.
using Ticks = std::int64_t;

/// What "has reached" allows, in seconds: a 0.2 s fade at 60 Hz takes exactly 12 ticks.
inline constexpr double kTimeMargin = 1e-9;

[[nodiscard]] inline bool has_reached(double elapsed, double target) {
  return elapsed >= target - kTimeMargin;
}

[[nodiscard]] inline double to_seconds(Ticks ticks, double rate) {
  return static_cast<double>(ticks) / rate;
}

/// The tick that `at: seconds` names.
[[nodiscard]] inline Ticks tick_at(double seconds, double rate) {
  return static_cast<Ticks>(std::ceil(seconds * rate - kTimeMargin));
}

}  // namespace gaitkeeper::sim
