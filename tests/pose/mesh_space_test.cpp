#include "sim/pose/mesh_space.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

namespace gaitkeeper::sim {
namespace {

const Skeleton kHipsAndChest{{{"hips"}, {"chest", 0}}};
constexpr Vec3 kSideways{1, 0, 0};
constexpr Vec3 kUpwards{0, 0, 1};

Pose posed(const Rotation& hips, const Rotation& chest) {
  Pose pose(kHipsAndChest);
  pose.set_local(0, {.rotation = hips.floats()});
  pose.set_local(1, {.rotation = chest.floats()});
  return pose;
}

/// The cosine of half the angle between the chest, as the whole skeleton sees it, and `expected`.
double agreement(const Pose& pose, const Rotation& expected) {
  const Rotation chest =
      Rotation::from(pose.local(0).rotation) * Rotation::from(pose.local(1).rotation);
  return std::abs(chest.dot(expected));
}

TEST(MeshSpace, ABlendedBoneFacesAsInItsLayerHoweverItsParentTurns) {
  const Rotation turned = Rotation::about(kUpwards, kPi / 2);
  const Rotation bowed = Rotation::about(kSideways, kPi / 3);
  MeshSpace space(kHipsAndChest);
  Pose out(kHipsAndChest);
  space.blend(posed(turned, {}), posed({}, bowed), 1, std::array{0.0, 1.0}, out);
  EXPECT_NEAR(agreement(out, bowed), 1, 1e-6);
  EXPECT_NEAR(Rotation::from(out.local(0).rotation).dot(turned), 1, 1e-6);
  space.blend(posed(turned, {}), posed({}, {}), 0.5, std::array{0.0, 1.0}, out);
  EXPECT_NEAR(agreement(out, Rotation::about(kUpwards, kPi / 4)), 1, 1e-6);
}

TEST(MeshSpace, AnAdditiveTurnsAboutTheSkeletonsAxisAndNotTheBones) {
  const Rotation turned = Rotation::about(kUpwards, kPi / 2);
  const Pose reference = posed({}, Rotation::about(kSideways, 0.2));
  const Pose additive = posed({}, Rotation::about(kSideways, 1.2));
  Pose out(kHipsAndChest);
  MeshSpace(kHipsAndChest).add(posed(turned, {}), additive, reference, 0.5, {}, out);
  EXPECT_NEAR(agreement(out, Rotation::about(kSideways, 0.5) * turned), 1, 1e-6);
}

}  // namespace
}  // namespace gaitkeeper::sim
