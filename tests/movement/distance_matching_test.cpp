#include <gtest/gtest.h>

#include <array>

#include "sim/clip/curve.h"

namespace gaitkeeper::sim {
namespace {

constexpr std::array<CurveKey, 4> kStop{{{0, -100}, {0.2, -20}, {0.4, 0}, {1, 0}}};
constexpr std::array<CurveKey, 2> kSteady{{{0, 0}, {1, 300}}};

TEST(Curve, IsLinearBetweenKeysAndFlatBeyond) {
  EXPECT_DOUBLE_EQ(sample(kStop, 0.1), -60);
  EXPECT_EQ(sample(kStop, -1), -100);
  EXPECT_EQ(sample(kSteady, 2), 300);
  EXPECT_EQ(sample({}, 2), 0);
}

TEST(Curve, TwoKeysAtOneTimeMakeAStep) {
  const std::array<CurveKey, 3> keys{{{0, 1}, {0.5, 1}, {0.5, 0}}};
  EXPECT_EQ(sample(keys, 0.499), 1);
  EXPECT_EQ(sample(keys, 0.5), 0);
}

TEST(DistanceMatching, FindsTheFirstTimeAtADistance) {
  EXPECT_DOUBLE_EQ(time_at_distance(kStop, 60), 0.1);
  EXPECT_DOUBLE_EQ(time_at_distance(kStop, 0), 0.4);
}

TEST(DistanceMatching, ExtrapolatesBeyondTheEnds) {
  EXPECT_DOUBLE_EQ(time_at_distance(kStop, 140), -0.1);
  EXPECT_DOUBLE_EQ(time_at_distance(kSteady, -600), 2);
  EXPECT_DOUBLE_EQ(time_at_distance(kStop, -5), 0.4);
}

TEST(AdvanceByDistance, PlaysAtTheRateThatCoversTheDistanceWithinLimits) {
  const auto after = [](double distance) {
    return advance_by_distance(kSteady, 1, false, 0.5, distance, 0.5, 5, 0.02);
  };
  EXPECT_NEAR(after(24), 0.58, 1e-12);
  EXPECT_NEAR(after(1), 0.51, 1e-12);
  EXPECT_NEAR(after(90), 0.6, 1e-12);
  EXPECT_EQ(after(0), 0.5);
}

TEST(AdvanceByDistance, CreepsThroughTheLastStepOfAClipAndStopsAtItsEnd) {
  EXPECT_NEAR(advance_by_distance(kSteady, 1, false, 0.98, 9, 0.5, 5, 0.02), 0.99, 1e-12);
  EXPECT_EQ(advance_by_distance(kSteady, 1, false, 0.995, 9, 0.5, 5, 0.02), 1);
}

TEST(AdvanceByDistance, CrossesALoopSeam) {
  EXPECT_NEAR(advance_by_distance(kSteady, 1, true, 0.98, 15, 0.5, 5, 0.02), 0.03, 1e-12);
}

TEST(AdvanceByDistance, GivesUpAfterFiveFlatSteps) {
  EXPECT_NEAR(advance_by_distance(kStop, 1, false, 0.5, 1, 0, 100, 0.02), 0.5 + 5.0 / 30, 1e-12);
}

}  // namespace
}  // namespace gaitkeeper::sim
