#include <gmock/gmock.h>

#include "runner/load/movement/movement.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::runner {
namespace {

using testing::HasSubstr;

std::optional<sim::MovementSettings> movement_from(const std::string& text, double unit = 1) {
  const yaml::Node file = yaml::parse("movement: " + text, "hero.graph.yaml");
  return read_movement(file.find("movement"), unit);
}

std::string movement_error(const std::string& text) {
  return test::error_from([&] { movement_from(text); });
}

TEST(ReadMovement, TakesAPresetByNameOrInAMap) {
  EXPECT_EQ(read_movement(nullptr)->max_acceleration, 2048);
  EXPECT_EQ(movement_from("lyra")->max_acceleration, 1200);
  EXPECT_EQ(movement_from("{preset: lyra}")->max_acceleration, 1200);
  EXPECT_FALSE(movement_from("none"));
  EXPECT_FALSE(movement_from("{preset: none}"));
}

TEST(ReadMovement, ScalesOnlyTheLengthsThatAreOverridden) {
  const auto settings = movement_from("{max_speed: 5, ground_friction: 4, max_step: 20ms}", 100);
  EXPECT_EQ(settings->max_speed, 500);
  EXPECT_EQ(settings->ground_friction, 4);
  EXPECT_EQ(settings->max_step, 0.02);
  EXPECT_EQ(settings->gravity, 980);
}

TEST(ReadMovement, SeparateBrakingFrictionTurnsOnAndOff) {
  EXPECT_EQ(movement_from("{braking_friction: 2}")->braking_friction, 2);
  EXPECT_FALSE(movement_from("{preset: lyra, braking_friction: same}")->braking_friction);
}

TEST(ReadMovement, RefusesBadInputAtItsPosition) {
  EXPECT_THAT(movement_error("{max_sped: 1}"), HasSubstr("max_speed"));
  EXPECT_THAT(movement_error("lira"), HasSubstr("lyra"));
  EXPECT_THAT(movement_error("{gravity: -1}"), HasSubstr("hero.graph.yaml:1:21: error"));
  EXPECT_THAT(movement_error("{max_step: 0}"), HasSubstr("from 0.001 to 1 s"));
  EXPECT_THAT(movement_error("{preset: none, gravity: 1}"), HasSubstr("no values to override"));
}

}  // namespace
}  // namespace gaitkeeper::runner
