#include "sim/math/blend_curve.h"

#include <gtest/gtest.h>

#include <cmath>

namespace gaitkeeper::sim {
namespace {

TEST(BlendCurve, EachNameHasItsClosedFormAtAQuarter) {
  const std::vector<std::pair<std::string, double>> expected{
      {"linear", 0.25},
      {"cubic", 5.0 / 32},
      {"hermite_cubic", 5.0 / 32},
      {"sinusoidal", (1 - std::sqrt(0.5)) / 2},
      {"quadratic_in_out", 1.0 / 8},
      {"cubic_in_out", 1.0 / 16},
      {"quartic_in_out", 1.0 / 32},
      {"quintic_in_out", 1.0 / 64},
      {"circular_in", 1 - std::sqrt(15.0) / 4},
      {"circular_out", std::sqrt(7.0) / 4},
      {"circular_in_out", (1 - std::sqrt(0.75)) / 2},
      {"exponential_in", std::sqrt(2.0) / 256},
      {"exponential_out", 1 - std::sqrt(2.0) / 8},
      {"exponential_in_out", 1.0 / 64}};
  ASSERT_EQ(blend_curve_names().size(), expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    EXPECT_EQ(blend_curve_names()[i], expected[i].first);
    EXPECT_NEAR(ease(static_cast<BlendCurve>(i), 0.25), expected[i].second, 1e-15) << i;
  }
}

TEST(BlendCurve, EveryCurveRisesFromExactlyZeroToExactlyOne) {
  for (std::size_t i = 0; i < blend_curve_names().size(); ++i) {
    SCOPED_TRACE(blend_curve_names()[i]);
    const auto curve = static_cast<BlendCurve>(i);
    EXPECT_EQ(ease(curve, -1), 0);
    EXPECT_EQ(ease(curve, 0), 0);
    EXPECT_EQ(ease(curve, 1), 1);
    EXPECT_EQ(ease(curve, 2), 1);
    for (int step = 0; step < 100; ++step) {
      ASSERT_LT(ease(curve, step / 100.0), ease(curve, (step + 1) / 100.0)) << step;
    }
  }
}

}  // namespace
}  // namespace gaitkeeper::sim
