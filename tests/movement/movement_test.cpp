#include "sim/movement/movement.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace gaitkeeper::sim {
namespace {

constexpr double kLastDigit = 5e-4;

struct Walker {
  MovementSettings settings = lyra_movement();
  MovementState state{.velocity = {600, 0, 0}};
  double rate = 60;

  double step(const Controls& controls = {}) {
    step_movement(settings, controls, 1 / rate, state);
    return state.velocity.x;
  }
  double hold(const Controls& controls, int ticks) {
    for (int i = 0; i < ticks; ++i) step(controls);
    return state.velocity.x;
  }
  int ticks_to_stop() {
    int ticks = 1;
    while (step() > 0 && ticks < 1000) ++ticks;
    return ticks;
  }
};

TEST(Movement, LyraStopsFromFullSpeedInSixteenTicks) {
  Walker walker;
  EXPECT_NEAR(stop_distance(walker.settings, walker.state.velocity), 56.250, kLastDigit);
  for (const double speed : {546.667, 496.000, 447.867}) {
    EXPECT_NEAR(walker.step(), speed, kLastDigit);
  }
  EXPECT_EQ(3 + walker.ticks_to_stop(), 16);
  EXPECT_NEAR(walker.state.position.x, 64.622, kLastDigit);
}

TEST(Movement, StoppingDistanceDependsOnTheRate) {
  for (const auto& [rate, distance] : {std::pair{30.0, 59.726}, {120.0, 67.966}}) {
    Walker walker{.rate = rate};
    walker.ticks_to_stop();
    EXPECT_NEAR(walker.state.position.x, distance, kLastDigit);
  }
}

TEST(Movement, UnrealStopsFromFullSpeedInSixTicks) {
  Walker walker{.settings = unreal_movement()};
  EXPECT_NEAR(stop_distance(walker.settings, walker.state.velocity), 15.453, kLastDigit);
  EXPECT_EQ(walker.ticks_to_stop(), 6);
  EXPECT_NEAR(walker.state.position.x, 15.623, kLastDigit);
}

TEST(Movement, AReversalTurnsRoundOnItsEighthTick) {
  Walker walker;
  EXPECT_NEAR(pivot_distance(walker.settings, {600, 0, 0}, {-1200, 0, 0}), 16.667, kLastDigit);
  double furthest = 0;
  for (const double speed : {420.0, 288.0, 191.2, 120.213, 68.156, 29.981, 1.986, -18.543}) {
    EXPECT_NEAR(walker.step({.move = {-1, 0}}), speed, kLastDigit);
    furthest = std::max(furthest, walker.state.position.x);
  }
  EXPECT_NEAR(furthest, 18.659, kLastDigit);
}

TEST(Movement, PredictionsAreZeroWhereTheyDoNotApply) {
  EXPECT_EQ(pivot_distance(lyra_movement(), {600, 0, 0}, {0, 1200, 0}), 0);
  EXPECT_EQ(pivot_distance(lyra_movement(), {600, 0, 0}, {0, 0, 0}), 0);
  EXPECT_EQ(stop_distance({.ground_friction = 0, .braking_deceleration = 0}, {600, 0, 0}), 0);
}

TEST(Movement, AJumpLandsOnTick62) {
  Walker walker{.state = {}};
  double highest = 0;
  int near_apex = 0;
  int tick = 0;
  do {
    walker.step({.jump = ++tick == 1});
    highest = std::max(highest, walker.state.position.z);
    if (near_apex == 0 && walker.state.velocity.z / walker.settings.gravity < 0.4) near_apex = tick;
  } while (!walker.state.on_ground && tick < 100);
  EXPECT_NEAR(highest, 127.531, kLastDigit);
  EXPECT_EQ(near_apex, 7);
  EXPECT_EQ(tick, 62);
  EXPECT_EQ(walker.state.position.z, 0);
  EXPECT_EQ(walker.state.velocity.z, 0);
}

TEST(Movement, OnlyAStandingCharacterOnTheGroundJumps) {
  Walker walker;
  walker.step({.crouch = true, .jump = true});
  EXPECT_TRUE(walker.state.on_ground);
  walker.hold({.jump = true}, 2);
  EXPECT_NEAR(walker.state.velocity.z, 500 - 2 * 980 / 60.0, 1e-9);
}

TEST(Movement, AirControlIsBoostedAtLowSpeed) {
  Walker walker{.state = {}};
  EXPECT_NEAR(walker.hold({.move = {1, 0}, .jump = true}, 3), 60, 1e-9);
  EXPECT_NEAR(walker.step({.move = {1, 0}}), 60 + 0.4 * 20, 1e-9);
}

TEST(Movement, ACharacterPlacedInTheAirFallsNoFasterThanTerminalSpeed) {
  Walker walker{.state = {.position = {0, 0, 1e5}}};
  walker.hold({}, 300);
  EXPECT_FALSE(walker.state.on_ground);
  EXPECT_EQ(walker.state.velocity.z, -4000);
}

TEST(Movement, TopSpeedFollowsTheStickAndTheStance) {
  EXPECT_NEAR(Walker{}.hold({.move = {5, 0}}, 60), 600, 1e-9);
  EXPECT_NEAR(Walker{}.hold({.move = {0.6, 0}}, 60), 360, 1e-9);
  EXPECT_NEAR(Walker{}.hold({.move = {0.1, 0}}, 60), 200, 1e-9);
  EXPECT_NEAR(Walker{}.hold({.move = {1, 0}, .crouch = true}, 60), 300, 1e-9);
}

TEST(Movement, ALongTickIsSplitIntoSteps) {
  Walker hitched{.rate = 10};
  Walker steady{.rate = 20};
  EXPECT_EQ(hitched.step({.move = {0, 1}}), steady.hold({.move = {0, 1}}, 2));
  EXPECT_EQ(hitched.state.position, steady.state.position);
}

}  // namespace
}  // namespace gaitkeeper::sim
