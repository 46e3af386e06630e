#include <cstring>

#include "tests/pose/fixture.h"
#include "tests/pose/widest/kernel.h"

namespace gaitkeeper::sim::pose_test {
namespace {

/// Two bones that rest at x = 1, and one curve.
class Mixing : public testing::Test {
 protected:
  Mixing() {
    catalog_.curves = {"curve"};
    for (Bone& bone : catalog_.skeleton.bones) bone.rest.translation = {1, 0, 0};
  }

  Index still(float x, const Rotation& rotation, double curve) {
    return add_clip(catalog_,
                    {moves(0, {0}, {x, 0, 0}), turns(0, {0}, {rotation}), moves(1, {0}, {x, 0, 0}),
                     turns(1, {0}, {rotation})},
                    {{0, {{0, curve}}}});
  }

  void run() {
    rig_.emplace(catalog_);
    Mixer mixer(*rig_, true);
    mixer.run(plan_, 0);
    first_ = mixer.pose()->local(0);
    second_ = mixer.pose()->local(1);
    curve_ = mixer.curves()[0];
    samples_ = mixer.sample_count();
  }

  Catalog catalog_ = chain(2);
  std::optional<Rig> rig_;
  PosePlan plan_{3};
  Transform first_;
  Transform second_;
  double curve_{};
  Index samples_{};
};

/// The angle of a normalised weighted sum of turns about one axis.
double summed_angle(const std::vector<std::pair<double, double>>& weights_and_angles) {
  double sine = 0;
  double cosine = 0;
  for (const auto& [weight, angle] : weights_and_angles) {
    sine += weight * std::sin(radians(angle) / 2);
    cosine += weight * std::cos(radians(angle) / 2);
  }
  return degrees(2 * std::atan2(sine, cosine));
}

TEST_F(Mixing, IsAWeightedSum) {
  mix_of(plan_, {{.clip = still(2, turn(kZ, 0), 4), .weight = 0.75},
                 {.clip = still(6, turn(kZ, 90), 8), .weight = 0.25}});
  run();
  EXPECT_EQ(first_.translation[0], 3);
  EXPECT_THAT(first_.rotation, IsTurn(turn(kZ, summed_angle({{0.75, 0}, {0.25, 90}})), 1e-4));
  EXPECT_EQ(curve_, 5);
}

TEST_F(Mixing, TakesTheShortWayAcrossAHalfTurn) {
  mix_of(plan_, {{.clip = still(0, turn(kZ, 170), 0), .weight = 0.5},
                 {.clip = still(0, turn(kZ, -170), 0), .weight = 0.5}});
  run();
  EXPECT_THAT(first_.rotation, IsTurn(turn(kZ, 180), 1e-4));
}

TEST_F(Mixing, GivesTheRestPoseWhatWeightIsLeft) {
  mix_of(plan_, {{.clip = still(5, turn(kZ, 60).scaled(-1), 8), .weight = 0.5}, {.weight = 0.25}});
  run();
  EXPECT_EQ(first_.translation[0], 3);
  EXPECT_THAT(first_.rotation, IsTurn(turn(kZ, 30), 1e-4));
  EXPECT_EQ(curve_, 4);
}

TEST_F(Mixing, ANegativeWeightSubtractsWhicheverSignTheKeysHave) {
  mix_of(plan_, {{.clip = still(2, turn(kZ, 10).scaled(-1), 1), .weight = -1},
                 {.clip = still(5, turn(kZ, 30), 8), .weight = 1}});
  run();
  EXPECT_EQ(first_.translation[0], 4);
  EXPECT_THAT(first_.rotation, IsTurn(turn(kZ, summed_angle({{-1, 10}, {1, 30}, {1, 0}})), 1e-4));
  EXPECT_EQ(curve_, 7);
}

TEST_F(Mixing, AnEmptyPlanIsTheRestPose) {
  run();
  EXPECT_THAT(first_.translation, IsNear(Vec3(1, 0, 0), 0));
  EXPECT_THAT(first_.rotation, IsTurn(Rotation{}, 0));
  EXPECT_EQ(curve_, 0);
}

TEST_F(Mixing, MasksWeighEachBoneAndCurve) {
  const PosePlan::NewMask lower = plan_.add_mask();
  const PosePlan::NewMask upper = plan_.add_mask();
  lower.weights[1] = upper.weights[0] = 0;
  lower.weights[2] = 0.25;
  upper.weights[2] = 0.75;
  mix_of(plan_, {{.clip = still(2, turn(kZ, 20), 4), .mask = lower.id},
                 {.clip = still(6, turn(kX, 80), 8), .mask = upper.id}});
  run();
  EXPECT_EQ(first_.translation[0], 2);
  EXPECT_THAT(first_.rotation, IsTurn(turn(kZ, 20), 1e-4));
  EXPECT_EQ(second_.translation[0], 6);
  EXPECT_THAT(second_.rotation, IsTurn(turn(kX, 80), 1e-4));
  EXPECT_EQ(curve_, 7);
}

TEST_F(Mixing, EqualProposalsAreSampledOnceAndWeightlessOnesNever) {
  const Index a = still(2, {}, 4);
  const Index b = still(6, {}, 8);
  mix_of(plan_, {{.clip = a, .weight = 0.25},
                 {.clip = b, .weight = 0},
                 {.clip = a, .time = 0.5, .weight = 0.125},
                 {.clip = a, .weight = 0.125, .mask = plan_.add_mask().id},
                 {.clip = a, .weight = 0.5}});
  run();
  EXPECT_EQ(samples_, 3);
  EXPECT_EQ(first_.translation[0], 2);
  EXPECT_EQ(curve_, 4);
}

TEST_F(Mixing, AnAdditiveIsMeasuredFromTheRestPoseInTheBonesOwnSpace) {
  for (Bone& bone : catalog_.skeleton.bones) bone.rest.rotation = turn(kY, 40).floats();
  const Index base = mix_of(plan_, {{.clip = still(10, turn(kX, 90), 1)}});
  const Index extra = mix_of(plan_, {{.clip = still(5, turn(kY, 40) * turn(kZ, 60), 8)}});
  const PosePlan::NewMask mask = plan_.add_mask();
  mask.weights[1] = 0;
  plan_.add(base, extra, 0.5, mask.id);
  run();
  EXPECT_EQ(first_.translation[0], 12);
  EXPECT_THAT(first_.rotation, IsTurn(turn(kX, 90) * turn(kZ, 30), 1e-4));
  EXPECT_EQ(second_.translation[0], 10);
  EXPECT_THAT(second_.rotation, IsTurn(turn(kX, 90), 1e-4));
  EXPECT_EQ(curve_, 5);
}

TEST_F(Mixing, ATasksResultBlendsLikeAClip) {
  const Index inner = mix_of(plan_, {{.clip = still(2, turn(kZ, 20), 4)}});
  mix_of(plan_,
         {{.task = inner, .weight = 0.5}, {.clip = still(6, turn(kZ, 60), 8), .weight = 0.5}});
  run();
  EXPECT_EQ(first_.translation[0], 4);
  EXPECT_THAT(first_.rotation, IsTurn(turn(kZ, 40), 1e-4));
  EXPECT_EQ(curve_, 6);
}

TEST(Mixer, HasNoWorkWithoutPosesOrCurves) {
  const Catalog boned = chain(2);
  const Catalog boneless;
  const Rig boned_rig(boned);
  const Rig boneless_rig(boneless);
  EXPECT_FALSE(Mixer(boned_rig, false).has_work());
  EXPECT_EQ(Mixer(boned_rig, false).pose(), nullptr);
  EXPECT_EQ(Mixer(boneless_rig, true).pose(), nullptr);
}

Catalog random_catalog(Random& random, int bones) {
  Catalog catalog = chain(bones);
  catalog.curves = {"curve"};
  for (Bone& bone : catalog.skeleton.bones) bone.rest.rotation = random_rotation(random).floats();
  for (int clip = 0; clip < 4; ++clip) {
    std::vector<BoneTrack> tracks;
    for (Index bone = 0; bone < bones; ++bone) {
      const auto channel = Channel(bone < 16 ? random.below(3) : 1);
      tracks.push_back(random_track(random, bone, channel, Interpolation(random.below(2))));
    }
    add_clip(catalog, tracks, {{0, {{0, random.unit()}, {1, random.unit()}}}});
  }
  return catalog;
}

void plan_at_random(Random& random, PosePlan& plan) {
  plan.clear();
  const PosePlan::NewMask mask = plan.add_mask();
  for (double& weight : mask.weights) weight = random.chance(0.3) ? 0 : random.unit();
  const auto any_clip = [&](double weight) {
    return Proposal{.clip = random.below(4), .time = random.unit(), .weight = weight};
  };
  const Index base = mix_of(plan, {any_clip(0.5), any_clip(0.3), any_clip(0.2)});
  const Index extra = mix_of(plan, {any_clip(random.between(-1, 2)), any_clip(random.unit())});
  const Index sum = plan.add(base, extra, random.between(-1, 1), mask.id);
  const Index top = mix_of(plan, {{.task = sum, .mask = mask.id}, any_clip(0.5)});
  std::optional<InertialRequest> request;
  if (random.chance(0.2)) request = {0.2, mask.id};
  plan.inertialize(top, 0, request);
}

bool same_bits(const Pose& a, const Pose& b) {
  std::vector<float> first;
  std::vector<float> second;
  a.append_floats(first);
  b.append_floats(second);
  return std::memcmp(first.data(), second.data(), first.size() * sizeof(float)) == 0;
}

TEST(Mixer, EveryKernelGivesTheSameBitsAndCurvesNeedNoPoses) {
  for (const int bones : {1, 5, 16, 19, 67}) {
    Random random(bones);
    const Catalog catalog = random_catalog(random, bones);
    const Rig rig(catalog);
    std::vector<Mixer> mixers;
    for (const Kernel* kernel : available_kernels()) mixers.emplace_back(rig, true, 1, *kernel);
    mixers.emplace_back(rig, true, 1, widest_kernel);
    Mixer curves_only(rig, false, 1);
    PosePlan plan(rig.channel_count());
    for (int tick = 0; tick < 60; ++tick) {
      plan_at_random(random, plan);
      curves_only.run(plan, 1.0 / 60);
      for (Mixer& mixer : mixers) {
        mixer.run(plan, 1.0 / 60);
        ASSERT_TRUE(same_bits(*mixer.pose(), *mixers[0].pose())) << bones << " bones, " << tick;
        ASSERT_EQ(mixer.curves()[0], curves_only.curves()[0]);
        const Rotation last = Rotation::from(mixer.pose()->local(bones - 1).rotation);
        ASSERT_NEAR(last.dot(last), 1, 1e-5);
      }
    }
  }
}

TEST(Mixer, NothingOfAnEarlierTickStaysInThePose) {
  Random random(2);
  Catalog catalog = random_catalog(random, 19);
  const Index only_turns = add_clip(catalog, {turns(0, {0}, {turn(kZ, 40)})});
  const Rig rig(catalog);
  const std::vector<Proposal> plain{{.clip = only_turns}};
  Mixer mixer(rig, true, 1);
  PosePlan plan(rig.channel_count());
  // Tasks of each kind leave their results where a plain mix then puts its own.
  for (int tasks = 1; tasks <= 5; ++tasks) {
    plan_at_random(random, plan);
    mixer.run(plan, 1.0 / 60);
    plan.clear();
    for (int i = 0; i < tasks; ++i) plan.mix(plain);
    mixer.run(plan, 1.0 / 60);
    EXPECT_TRUE(same_bits(*mixer.pose(), mixed(rig, plain))) << tasks;
  }
}

TEST(Mixer, ACopyGoesOnLikeTheOriginal) {
  Random random(1);
  const Catalog catalog = random_catalog(random, 5);
  const Rig rig(catalog);
  Mixer mixer(rig, true, 1);
  PosePlan plan(rig.channel_count());
  for (int tick = 0; tick < 60; ++tick) {
    Mixer copy = mixer;
    plan_at_random(random, plan);
    mixer.run(plan, 1.0 / 60);
    copy.run(plan, 1.0 / 60);
    ASSERT_TRUE(same_bits(*mixer.pose(), *copy.pose())) << tick;
    ASSERT_EQ(mixer.curves()[0], copy.curves()[0]);
  }
}

}  // namespace
}  // namespace gaitkeeper::sim::pose_test
