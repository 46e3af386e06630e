#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "sim/graph/model.h"
#include "sim/math/random.h"
#include "sim/pose/rotation.h"

namespace gaitkeeper::sim {
namespace {

constexpr double kUsualTolerance = 0.003;

/// Of one bone that turns about X by `angle(phase)`, keyed `keys` times.
Sketch sketch_of(const std::function<double(double)>& angle, int keys = 31, double length = 1,
                 double sign = 1) {
  BoneTrack track{.bone = 0, .channel = Channel::Rotation};
  for (int key = 0; key < keys; ++key) {
    const double phase = key / (keys - 1.0);
    track.times.push_back(static_cast<float>(phase * length));
    const auto rotation = Rotation::about({1, 0, 0}, angle(phase)).scaled(sign).floats();
    track.values.insert(track.values.end(), rotation.begin(), rotation.end());
  }
  graph::GraphDef definition;
  definition.catalog.skeleton.bones = {{"arm"}};
  definition.catalog.clips = {{.name = "swing", .length = length, .tracks = {track}}};
  definition.root.body = graph::PlayerDef{.clip = {"swing"}};
  return graph::make_model(std::move(definition))->signature(0).at(0).sketch;
}

double swing(double phase) { return 0.6 * std::sin(2 * kPi * phase); }

TEST(MotionSignature, IsBlindToTheSignOfAQuaternionAndToTheClipsLength) {
  EXPECT_EQ(sketch_of(swing), sketch_of(swing, 31, 1, -1));
  EXPECT_LT(distance_between(sketch_of(swing), sketch_of(swing, 31, 2)), 1e-4);
}

TEST(MotionSignature, PassesNoiseAndAnotherFrameRate) {
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const auto noisy = [&](double phase) { return swing(phase) + random.between(-1e-3, 1e-3); };
    EXPECT_LT(distance_between(sketch_of(swing), sketch_of(noisy)), kUsualTolerance);
  }
  EXPECT_LT(distance_between(sketch_of(swing), sketch_of(swing, 61)), kUsualTolerance);
}

TEST(MotionSignature, SeesOneKeyMovedByFiveDegreesWhereverItIs) {
  for (int key = 0; key < 31; ++key) {
    const auto popped = [&](double phase) {
      return swing(phase) + (std::lround(phase * 30) == key ? radians(5) : 0);
    };
    EXPECT_GT(distance_between(sketch_of(swing), sketch_of(popped)), kUsualTolerance) << key;
  }
}

TEST(MotionSignature, SeesATakeThatIsReversedOrOutOfPhase) {
  const auto reversed = [](double phase) { return swing(1 - phase); };
  const auto late = [](double phase) { return swing(phase - 1.0 / 30); };
  EXPECT_GT(distance_between(sketch_of(swing), sketch_of(reversed)), 0.1);
  EXPECT_GT(distance_between(sketch_of(swing), sketch_of(late)), 0.02);
}

TEST(MotionSignature, EstimatesTheMeanAngleBetweenTwoTakes) {
  Random random(2);
  double squares = 0;
  constexpr int kTrials = 200;
  for (int trial = 0; trial < kTrials; ++trial) {
    const double waves = 1 + random.below(8);
    const double start = random.between(0, 2 * kPi);
    const auto other = [&](double phase) {
      return swing(phase) + 0.05 * std::sqrt(2) * std::sin(2 * kPi * waves * phase + start);
    };
    squares += std::pow(distance_between(sketch_of(swing, 121), sketch_of(other, 121)), 2);
  }
  EXPECT_NEAR(std::sqrt(squares / kTrials), 0.05, 0.015);
}

}  // namespace
}  // namespace gaitkeeper::sim
