#pragma once

#include <cstdint>
#include <vector>

#include "sim/math/time.h"

namespace gaitkeeper::sim {

/// The first three are weighted means of recent inputs; the others chase the newest input.
enum class SmoothingType : std::uint8_t { Averaged, Linear, Cubic, Exponential, Spring };

struct Smoothing {
  double time{};  ///< 0 turns it off.
  SmoothingType type{SmoothingType::Spring};
  double damping{1};   ///< A spring's damping ratio.
  double max_speed{};  ///< Of a type that chases; 0 is no limit.

  [[nodiscard]] bool chases() const {
    return type == SmoothingType::Exponential || type == SmoothingType::Spring;
  }
};

/// Smooths one input. Its first output is its first input.
class Smoother {
 public:
  void reset() { started_ = false; }
  double step(const Smoothing& smoothing, double input, Ticks span, double tick_rate);

 private:
  struct Sample {
    Ticks at{};
    double value{};
  };

  double mean(const Smoothing& smoothing, double input, double tick_rate);
  double chase(const Smoothing& smoothing, double input, double dt);

  std::vector<Sample> history_;  ///< Oldest first.
  Ticks clock_{};
  double output_{};
  double velocity_{};
  bool started_{};
};

}  // namespace gaitkeeper::sim
