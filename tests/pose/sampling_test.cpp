#include <thread>

#include "sim/pose/baked_clip.h"
#include "tests/pose/fixture.h"

namespace gaitkeeper::sim::pose_test {
namespace {

Transform sampled(const Rig& rig, double time) {
  return mixed(rig, {{.clip = 0, .time = time}}).local(0);
}

TEST(Sampling, IsLinearBetweenKeysAndFlatBeyondThem) {
  Catalog catalog = chain(1);
  add_clip(catalog, {moves(0, {0.25F, 0.75F}, {2, 0, 0, 4, 8, 0})});
  const Rig rig(catalog);
  EXPECT_THAT(sampled(rig, -1).translation, IsNear(Vec3(2, 0, 0), 0));
  EXPECT_THAT(sampled(rig, 0.375).translation, IsNear(Vec3(2.5, 2, 0), 0));
  EXPECT_THAT(sampled(rig, 9).translation, IsNear(Vec3(4, 8, 0), 0));
}

TEST(Sampling, RotationsKeepAConstantSpeedAlongTheShortArc) {
  Catalog catalog = chain(1);
  add_clip(catalog, {turns(0, {0, 1}, {turn(kZ, 0), turn(kZ, 170).scaled(-1)})});
  const Rig rig(catalog);
  for (int i = 0; i <= 100; ++i) {
    EXPECT_THAT(sampled(rig, i / 100.0).rotation,
                IsTurn(turn(kZ, 1.7 * i), degrees(kBakedRotationError)));
  }
}

TEST(Sampling, AStepStaysAStepBesideSmoothTracks) {
  Catalog catalog = chain(1);
  add_clip(catalog, {moves(0, {0, 0.1F}, {1, 0, 0, 5, 0, 0}, Interpolation::Step),
                     turns(0, {0, 1}, {turn(kZ, 0), turn(kZ, 90)})});
  const Rig rig(catalog);
  EXPECT_EQ(sampled(rig, 0.09999).translation[0], 1);
  EXPECT_EQ(sampled(rig, 6.0 / 60).translation[0], 5);
  EXPECT_THAT(sampled(rig, 0.1).rotation, IsTurn(turn(kZ, 9), 1e-3));
}

TEST(Sampling, TwoKeysAtOneTimeAreAJump) {
  Catalog catalog = chain(1);
  add_clip(catalog, {moves(0, {0, 0.5F, 0.5F, 1}, {0, 0, 0, 1, 0, 0, 7, 0, 0, 8, 0, 0})});
  const Rig rig(catalog);
  EXPECT_EQ(sampled(rig, 0.25).translation[0], 0.5);
  EXPECT_EQ(sampled(rig, 0.5).translation[0], 7);
  EXPECT_EQ(sampled(rig, 0.75).translation[0], 7.5);
}

TEST(Sampling, CubicTangentsAreScaledByTheKeyInterval) {
  Catalog catalog = chain(1);
  // x = t³ from 0 to 2, whose slopes there are 0 and 12.
  add_clip(catalog, {moves(0, {0, 2}, {9, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 9, 0, 0},
                           Interpolation::Cubic)});
  const Rig rig(catalog);
  for (int i = 0; i <= 100; ++i) {
    const double t = i / 50.0;
    EXPECT_NEAR(sampled(rig, t).translation[0], t * t * t, 8 * kBakedRelativeError);
  }
}

TEST(Sampling, UnkeyedChannelsRestAndOneKeyHolds) {
  Catalog catalog = chain(1);
  catalog.skeleton.bones[0].rest = {{1, 2, 3}, turn(kX, 30).floats(), {2, 2, 2}};
  add_clip(catalog, {turns(0, {0}, {turn(kY, 45)})});
  add_clip(catalog, {});
  const Rig rig(catalog);
  EXPECT_THAT(sampled(rig, 0.3).translation, IsNear(Vec3(1, 2, 3), 0));
  EXPECT_THAT(sampled(rig, 0.3).scale, IsNear(Vec3(2, 2, 2), 0));
  EXPECT_THAT(sampled(rig, 0.3).rotation, IsTurn(turn(kY, 45), 1e-4));
  EXPECT_THAT(mixed(rig, {{.clip = 1}}).local(0).rotation, IsTurn(turn(kX, 30), 1e-4));
}

TEST(Sampling, OfTwoTracksForOneChannelTheLaterCounts) {
  Catalog catalog = chain(1);
  add_clip(catalog, {moves(0, {0, 1}, {0, 0, 0, 8, 0, 0}), moves(0, {0, 1}, {0, 2, 0, 0, 4, 0})});
  EXPECT_THAT(sampled(Rig(catalog), 0.5).translation, IsNear(Vec3(0, 3, 0), 0));
}

TEST(Sampling, BakingStaysWithinItsStatedError) {
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    Catalog catalog = chain(1);
    std::vector<BoneTrack> tracks;
    for (const Channel channel : {Channel::Translation, Channel::Rotation, Channel::Scale}) {
      tracks.push_back(random_track(random, 0, channel, Interpolation(random.below(3))));
    }
    add_clip(catalog, tracks);
    const Rig rig(catalog);
    ASSERT_TRUE(rig.baked(0).has_frames()) << "seed " << seed;
    for (int i = 0; i < 300; ++i) {
      const double time = random.unit();
      SCOPED_TRACE(testing::Message() << "seed " << seed << " at " << time);
      Transform exact;
      for (const BoneTrack& track : tracks) sample_track(track, time, Side::After, exact);
      const Transform baked = sampled(rig, time);
      ASSERT_THAT(baked.rotation,
                  IsTurn(Rotation::from(exact.rotation), degrees(kBakedRotationError)));
      ASSERT_THAT(baked.translation, IsNear(to_vector(exact.translation), kBakedRelativeError));
      ASSERT_THAT(baked.scale, IsNear(to_vector(exact.scale), kBakedRelativeError));
    }
  }
}

TEST(Sampling, AClipTooLargeToBakeIsSampledFromItsTracks) {
  Catalog catalog = chain(4000);
  BoneTrack track = moves(0, {}, {});
  for (int key = 0; key < 1000; ++key) {
    const auto time = static_cast<float>(key);
    track.times.push_back(time);
    track.values.insert(track.values.end(), {2 * time, 0, 0});
  }
  add_clip(catalog, {track});
  const Rig rig(catalog);
  EXPECT_FALSE(rig.baked(0).has_frames());
  const Pose pose = mixed(
      rig, {{.clip = 0, .time = 10.5, .weight = 0.5}, {.clip = 0, .time = 100, .weight = 0.5}});
  EXPECT_EQ(pose.local(0).translation[0], 110.5);
}

TEST(Sampling, ThreadsShareOneBakedClip) {
  Catalog catalog = chain(1);
  add_clip(catalog, {turns(0, {0, 1}, {turn(kZ, 0), turn(kZ, 170)})});
  const Rig rig(catalog);
  std::array<Transform, 4> results;
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (Transform& result : results) {
    threads.emplace_back([&rig, &result] { result = sampled(rig, 0.5); });
  }
  for (std::thread& thread : threads) thread.join();
  for (const Transform& result : results) EXPECT_THAT(result.rotation, IsTurn(turn(kZ, 85), 1e-3));
}

TEST(KeyIndex, FindsWhatASearchFinds) {
  for (int seed = 0; seed < 50; ++seed) {
    Random random(seed);
    std::vector<float> times{static_cast<float>(random.between(-1, 1))};
    for (int keys = random.below(20); keys > 0; --keys) {
      const std::array gaps{0.0, 1e-7, 1.0 / 30, random.unit()};
      times.push_back(times.back() + static_cast<float>(gaps[random.below(4)]));
    }
    std::vector<double> probes{-1e300, 1e300};
    for (const float time : times) {
      probes.insert(probes.end(), {time, time - 1e-7, time + 1e-7, time + random.between(-1, 1)});
    }
    const KeyIndex index(times);
    for (const double time : probes) {
      const KeySpan found = index.find(time);
      const KeySpan due = find_keys(times, time);
      ASSERT_EQ(std::tie(found.from, found.to, found.fraction),
                std::tie(due.from, due.to, due.fraction))
          << "seed " << seed << " at " << time;
    }
  }
}

TEST(ModelSpace, ComposesScaleThenRotationThenTranslation) {
  Catalog catalog = chain(3);
  catalog.skeleton.bones[0].rest = {{0, 1, 0}, turn(kZ, 90).floats(), {2, 1, 1}};
  catalog.skeleton.bones[1].rest = {{1, 0, 0}, turn(kZ, 90).floats(), {1, 1, 1}};
  catalog.skeleton.bones[2].rest.translation = {1, 0, 0};
  const Pose pose(catalog.skeleton);
  EXPECT_THAT(model_position(catalog.skeleton, pose, 1), IsNear(Vec3(0, 3, 0), 1e-6));
  EXPECT_THAT(model_position(catalog.skeleton, pose, 2), IsNear(Vec3(-1, 3, 0), 1e-6));
}

TEST(ModelSpace, AMetreAheadOfACharacterWhoFacesRightIsAlongY) {
  const MovementState movement{.position = {10, 0, 0}, .yaw = 90};
  EXPECT_THAT(model_to_world({0, 2, 1}, Catalog().model_axes, movement),
              IsNear(Vec3(10, 100, 200), 1e-9));
}

TEST(Pose, ItsFloatsAreTheBonesAloneInOrder) {
  Catalog catalog = chain(17);
  catalog.skeleton.bones[16].rest = {{1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10}};
  std::vector<float> floats;
  Pose(catalog.skeleton).append_floats(floats);
  ASSERT_EQ(floats.size(), 170U);
  EXPECT_THAT(std::vector(floats.end() - 10, floats.end()),
              testing::ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9, 10));
}

}  // namespace
}  // namespace gaitkeeper::sim::pose_test
