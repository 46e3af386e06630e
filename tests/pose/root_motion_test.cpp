#include "tests/pose/fixture.h"

namespace gaitkeeper::sim::pose_test {
namespace {

TEST(RootMotion, IsInCentimetresAndLeavesOnlyHeightInThePose) {
  Catalog catalog = chain(1);
  add_clip(catalog, {moves(0, {0, 1}, {0, 1, 0, 3, 2, 4})});
  const Rig rig(catalog, 0);
  // A glTF character faces +Z, and +X is on its left.
  EXPECT_THAT(rig.root_motion(0, 0.25, 0.75).translation, IsNear(Vec3(200, -150, 50), 1e-9));
  EXPECT_THAT(rig.root_motion(0, 0.75, 0.25).translation, IsNear(Vec3(-200, 150, -50), 1e-9));
  EXPECT_NEAR(rig.root_distance(0), 500, 1e-9);
  EXPECT_THAT(mixed(rig, {{.clip = 0, .time = 0.5}}).local(0).translation,
              IsNear(Vec3(0, 1.5, 0), 1e-6));
}

TEST(RootMotion, YawCountsPastAHalfTurnAndLeavesTheLeanInThePose) {
  Catalog catalog = chain(1);
  const Rotation lean = turn(kX, 20);
  add_clip(catalog, {turns(0, {0, 0.5F, 1}, {lean, turn(kY, 135) * lean, turn(kY, 270) * lean})});
  const Rig rig(catalog, 0);
  EXPECT_NEAR(rig.root_motion(0, 0, 1).yaw, -270, 1e-3);
  EXPECT_NEAR(rig.root_motion(0, 0.6, 0.7).yaw, -27, 1e-3);
  EXPECT_THAT(mixed(rig, {{.clip = 0, .time = 0.7}}).local(0).rotation, IsTurn(lean, 1e-3));
}

TEST(RootMotion, GoesThroughAParentThatConvertsUnitsAndAxes) {
  Catalog catalog = chain(2);
  catalog.skeleton.bones[0].rest = {{0, 0, 0}, turn(kX, -90).floats(), {0.01F, 0.01F, 0.01F}};
  add_clip(catalog,
           {moves(1, {0, 1}, {0, 0, 90, 0, -200, 100}), turns(1, {0, 1}, {{}, turn(kZ, -30)})});
  const Rig rig(catalog, 1);
  EXPECT_THAT(rig.root_motion(0, 0, 1).translation, IsNear(Vec3(200, 0, 10), 1e-3));
  EXPECT_NEAR(rig.root_motion(0, 0, 1).yaw, 30, 1e-3);
  EXPECT_THAT(mixed(rig, {{.clip = 0, .time = 1}}).local(1).translation,
              IsNear(Vec3(0, 0, 100), 1e-3));
}

TEST(RootMotion, ACharacterMovedByItShowsTheClipAsAuthored) {
  Catalog catalog = chain(2);
  catalog.skeleton.bones[1].rest.translation = {0.3F, 0.5F, 0.2F};
  add_clip(catalog, {moves(0, {0, 0.5F, 1}, {0, 0, 0, 0, 0, 1, 1, 0, 2}),
                     turns(0, {0, 1}, {{}, turn(kY, 120) * turn(kX, 15)})});
  const Rig authored(catalog);
  const Rig rig(catalog, 0);
  RootMotion total;
  for (int tick = 1; tick <= 60; ++tick) {
    const double time = tick / 60.0;
    total = followed_by(total, rig.root_motion(0, (tick - 1) / 60.0, time));
    const auto hand = [&](const Rig& from, const MovementState& movement) {
      const Pose pose = mixed(from, {{.clip = 0, .time = time}});
      return model_to_world(model_position(catalog.skeleton, pose, 1), catalog.model_axes,
                            movement);
    };
    ASSERT_THAT(hand(rig, {.position = total.translation, .yaw = total.yaw}),
                IsNear(hand(authored, {}), 0.05));
  }
}

TEST(RootMotion, IsZeroWithoutARootBoneOrItsTracks) {
  Catalog catalog = chain(2);
  add_clip(catalog, {moves(1, {0, 1}, {0, 0, 0, 0, 0, 1})});
  EXPECT_EQ(Rig(catalog).root_motion(0, 0, 1), RootMotion{});
  EXPECT_EQ(Rig(catalog, 0).root_motion(0, 0, 1), RootMotion{});
  EXPECT_EQ(Rig(catalog, 0).root_distance(0), 0);
}

}  // namespace
}  // namespace gaitkeeper::sim::pose_test
