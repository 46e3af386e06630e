#include "tests/pose/fixture.h"

namespace gaitkeeper::sim::pose_test {
namespace {

TEST(Decay, MatchesTheQuinticsKnownValuesWithEitherSign) {
  for (const double sign : {1.0, -1.0}) {
    const Decay decay(10 * sign, 0, 0.4);
    EXPECT_NEAR(decay.at(0.1), 8.9648 * sign, 1e-4);
    EXPECT_NEAR(decay.at(0.2), 5 * sign, 1e-12);
    EXPECT_NEAR(decay.at(0.3), 1.0352 * sign, 1e-4);
    EXPECT_EQ(decay.at(0.4), 0);
  }
}

TEST(Decay, IgnoresAVelocityAwayFromTheTarget) {
  EXPECT_EQ(Decay(10, 50, 0.4).at(0.1), Decay(10, 0, 0.4).at(0.1));
}

TEST(Decay, AFastApproachEndsEarly) {
  // T = −5x/v = 0.5, where the quintic is x·(1 − t/T)⁵.
  const Decay decay(10, -100, 2);
  EXPECT_NEAR(decay.at(0.25), 10.0 / 32, 1e-12);
  EXPECT_EQ(decay.at(0.5), 0);
}

TEST(Decay, NeverOvershoots) {
  Random random(3);
  for (int i = 0; i < 500; ++i) {
    double previous = random.between(0, 10);
    const Decay decay(previous, random.between(-200, 50), random.unit());
    for (int step = 1; step <= 50; ++step) {
      const double value = decay.at(step / 50.0);
      ASSERT_LE(value, previous + 1e-9);
      ASSERT_GE(value, -1e-9);
      previous = value;
    }
  }
}

/// Steps of 0.1 s through a clip whose time is its curve, its x, and its turn in degrees.
class Inertializing : public testing::Test {
 protected:
  static Catalog ramp() {
    Catalog catalog = chain(1);
    catalog.curves = {"curve"};
    add_clip(catalog,
             {moves(0, {0, 100}, {0, 0, 0, 100, 0, 0}), turns(0, {0, 100}, {{}, turn(kZ, 100)})},
             {{0, {{0, 0}, {100, 100}}}});
    return catalog;
  }

  /// Returns the curve, having checked that the bone does the same.
  double step(double input, std::optional<double> duration = {}, bool reset = false) {
    plan_.clear();
    std::optional<InertialRequest> request;
    if (duration) request = {*duration};
    plan_.inertialize(mix_of(plan_, {{.clip = 0, .time = input}}), 0, request, reset);
    mixer_.run(plan_, 0.1);
    const double output = mixer_.curves()[0];
    EXPECT_NEAR(mixer_.pose()->local(0).translation[0], output, 1e-4);
    EXPECT_THAT(mixer_.pose()->local(0).rotation, IsTurn(turn(kZ, output), 0.05));
    return output;
  }

  Catalog catalog_ = ramp();
  Rig rig_{catalog_};
  PosePlan plan_{2};
  Mixer mixer_{rig_, true, 1};
};

TEST_F(Inertializing, BonesAndCurvesFollowTheQuinticFromTheFirstTick) {
  step(30);
  step(30);
  EXPECT_NEAR(step(20, 0.4), 28.9648, 1e-4);
  EXPECT_NEAR(step(20), 25, 1e-9);
  EXPECT_NEAR(step(40), 41.0352, 1e-4);
  EXPECT_NEAR(step(40), 40, 1e-12);
}

TEST_F(Inertializing, KeepsTheVelocityOfTheLastTwoOutputs) {
  step(10);
  step(20);
  EXPECT_NEAR(step(30, 2), 30 - 10 * std::pow(0.8, 5), 1e-9);
}

TEST_F(Inertializing, OneOutputOfHistoryMeansNoVelocity) {
  step(20);
  EXPECT_NEAR(step(30, 0.2), 25, 1e-9);
}

TEST_F(Inertializing, ARequestWithoutHistoryIsDropped) {
  EXPECT_NEAR(step(30, 0.4), 30, 1e-12);
  EXPECT_NEAR(step(10, 0.4, true), 10, 1e-12);
  plan_.clear();
  mixer_.run(plan_, 0.1);
  EXPECT_NEAR(step(50, 0.4), 50, 1e-12);
}

TEST_F(Inertializing, AZeroDurationIsACut) {
  step(30);
  EXPECT_NEAR(step(10, 0), 10, 1e-12);
}

TEST_F(Inertializing, TheFirstInterruptionKeepsItsDurationAndTheSecondPaysTheDeficit) {
  step(30);
  const double first = step(20, 0.6);
  // Each new target lies behind the motion, so there is no velocity, and half time is half way.
  step(60, 0.6);
  step(60);
  const double second = step(60);
  EXPECT_NEAR(second, (first + 60) / 2, 1e-9);
  // 0.2 s of the first deficit remain, so the new one of 0.3 s comes off this request.
  EXPECT_NEAR(step(0, 0.5), second / 2, 1e-9);
  EXPECT_NEAR(step(0), 0, 1e-12);
}

TEST_F(Inertializing, ADrainedDeficitCostsNothing) {
  step(30);
  step(20, 0.2);
  step(60, 0.6);
  const double before = step(60);
  EXPECT_NEAR(step(0, 0.2), before / 2, 1e-9);
}

TEST_F(Inertializing, TimeFactorsShortenEachChannelApart) {
  step(30);
  plan_.clear();
  const PosePlan::NewMask factors = plan_.add_mask();
  factors.weights[0] = 0.5;
  plan_.inertialize(mix_of(plan_, {{.clip = 0, .time = 20}}), 0, InertialRequest{0.4, factors.id});
  mixer_.run(plan_, 0.1);
  EXPECT_NEAR(mixer_.pose()->local(0).translation[0], 25, 1e-4);
  EXPECT_NEAR(mixer_.curves()[0], 28.9648, 1e-4);
}

}  // namespace
}  // namespace gaitkeeper::sim::pose_test
