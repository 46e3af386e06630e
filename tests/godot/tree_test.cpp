#include <gmock/gmock.h>

#include "tests/godot/scene.h"

namespace gaitkeeper::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// The root machine goes from Start into `Group`, which is a machine of this type.
std::string nested_nodes(int type) {
  return machine_nodes("", "inner") + "state_machine_type = " + std::to_string(type) + R"(

[sub_resource type="AnimationNodeStateMachine" id="root"]
states/Group/node = SubResource("inner")
transitions = ["Start", "Group", SubResource("inner_entry")]
)";
}

TEST(GodotRequests, WhatGodotWouldRefuseIsAnError) {
  Stage grouped(scene_with(nested_nodes(2)));
  EXPECT_EQ(grouped.error("{at: 0, travel: Group/run}"), "no error");
  EXPECT_THAT(grouped.error("{at: 0, travel: Group/rnu}"),
              AllOf(HasSubstr("play.yaml:4:"), HasSubstr("Group/run")));
  EXPECT_THAT(grouped.error("{at: 0, travel: {machine: Group, to: run}}"), HasSubstr("is grouped"));

  Stage nested(scene_with(nested_nodes(1)));
  EXPECT_EQ(nested.error("{at: 0, travel: {machine: Group, to: run}}"), "no error");
  EXPECT_THAT(nested.error("{at: 0, travel: Group/run}"), HasSubstr("not a grouped machine"));
}

TEST(GodotRequests, StartingInsideAGroupOnTheFirstTickStopsTheRun) {
  Stage stage(scene_with(nested_nodes(2)));
  const ProgramResult result =
      stage.run("trace", "duration: 3f\ntimeline: [{at: 0, start: Group/run}]");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("in no state at all"));
  EXPECT_EQ(stage.play(3, "{at: 1f, start: Group/run}").weight("run"), 1);
}

TEST(GodotParameters, AreCheckedByNameAndType) {
  Stage stage(scene_with(blend_nodes("OneShot")));
  EXPECT_THAT(stage.error("{at: 0, set: {parameters/Op/reqest: 1}}"),
              HasSubstr("parameters/Op/request"));
  EXPECT_THAT(stage.error("{at: 0, set: {parameters/Op/request: 7}}"), HasSubstr("fire (1)"));
  EXPECT_THAT(stage.error("{at: 0, set: {parameters/Op/active: true}}"), HasSubstr("read-only"));
  EXPECT_THAT(stage.error("{at: 0, travel: run}"), HasSubstr("no state machine"));
  EXPECT_EQ(stage.play(2, "{at: 0, set: {parameters/Op/request: fire}}").weight("run"), 1);
}

TEST(GodotTree, AnOpenInputBlanksTheTick) {
  Stage stage(scene_with(blend_nodes("Blend2", "", {"idle"})));
  EXPECT_THAT(stage.play(2).finding_codes(), ElementsAre("open-input"));
  EXPECT_EQ(stage.weight("idle"), 0);
}

TEST(GodotTree, ARandomRestartDelayIsReported) {
  Stage stage(
      scene_with(blend_nodes("OneShot", "autorestart = true\nautorestart_random_delay = 0.5")));
  EXPECT_THAT(stage.play(1).finding_codes(), ElementsAre("unsupported"));
}

constexpr const char* kQuarterRun = "{at: 0, set: {parameters/Op/blend_amount: 0.25}}";

// After six ticks the clips stand at 0.5 s, where `run` has the hips at 2.

TEST(GodotPose, AClipWithoutATrackPullsTheBoneToRest) {
  Stage stage(scene_with(blend_nodes("Blend2")));
  stage.play(6, kQuarterRun);
  EXPECT_NEAR(stage.bone("Hips").translation[2], 0.75 * 1 + 0.25 * 2, 1e-5);
  EXPECT_NEAR(stage.bone("Arm").translation[0], 0.25 * 2, 1e-5);
}

TEST(GodotPose, WithoutDeterministicTheClipsThatHaveATrackShareIt) {
  Stage stage(scene_with(blend_nodes("Blend2"), "deterministic = false"));
  stage.play(6, kQuarterRun);
  EXPECT_NEAR(stage.bone("Hips").translation[2], 0.75 * 1 + 0.25 * 2, 1e-5);
  EXPECT_NEAR(stage.bone("Arm").translation[0], 2, 1e-5);
}

TEST(GodotPose, AFilterLeavesOtherBonesToTheBase) {
  Stage stage(
      scene_with(blend_nodes("Blend2", "filter_enabled = true\nfilters = [\"Skeleton3D:Arm\"]")));
  stage.play(6, kQuarterRun);
  EXPECT_NEAR(stage.bone("Hips").translation[2], 1, 1e-5);
  EXPECT_NEAR(stage.bone("Arm").translation[0], 0.25 * 2, 1e-5);
}

TEST(GodotPose, AnAddedClipGoesOnTop) {
  Stage stage(scene_with(blend_nodes("Add2")));
  stage.play(6, "{at: 0, set: {parameters/Op/add_amount: 0.25}}");
  EXPECT_NEAR(stage.bone("Hips").translation[2], 1 + 0.25 * 2, 1e-5);
}

TEST(GodotPose, RootMotionLeavesThePoseAndCrossesTheSeam) {
  Stage stage(
      scene_with(blend_nodes("Blend2"), R"(root_motion_track = NodePath("Skeleton3D:Hips"))"));
  for (const int ticks : {6, 11, 12}) {
    stage.play(ticks, kQuarterRun);
    // A quarter of 4 m/s for 0.1 s, in centimetres.
    EXPECT_NEAR(stage.frame().root_motion.translation.x, 10, 1e-3) << ticks;
    EXPECT_EQ(stage.bone("Hips").translation[2], 0);
  }
}

}  // namespace
}  // namespace gaitkeeper::test
