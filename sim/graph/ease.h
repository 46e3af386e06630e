#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "sim/clip/curve.h"
#include "sim/math/blend_curve.h"

namespace gaitkeeper::sim::graph {

/// A named blend curve, or the author's own keys stretched over the fade.
struct Ease {
  BlendCurve curve{BlendCurve::Linear};
  std::vector<CurveKey> keys;

  [[nodiscard]] double operator()(double progress) const {
    if (keys.empty()) return ease(curve, progress);
    const double from = keys.front().time;
    const double time = from + (keys.back().time - from) * std::clamp(progress, 0.0, 1.0);
    return std::clamp(sample(keys, time), 0.0, 1.0);
  }

  [[nodiscard]] std::string name() const {
    return keys.empty() ? blend_curve_names()[static_cast<std::size_t>(curve)]
                        : describe_curve(*this);
  }
};

}  // namespace gaitkeeper::sim::graph
