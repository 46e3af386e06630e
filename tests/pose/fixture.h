#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <string>
#include <vector>

#include "sim/math/random.h"
#include "sim/pose/mixer.h"
#include "sim/pose/rotation.h"

namespace gaitkeeper::sim::pose_test {

inline const Vec3 kX{1, 0, 0};
inline const Vec3 kY{0, 1, 0};
inline const Vec3 kZ{0, 0, 1};

inline Rotation turn(const Vec3& axis, double angle) {
  return {axis * std::sin(radians(angle) / 2), std::cos(radians(angle) / 2)};
}

/// In degrees.
inline double angle_between(const Rotation& a, const Rotation& b) {
  const Rotation difference = a * b.inverse();
  return degrees(2 * std::atan2(sim::length(difference.v), std::abs(difference.w)));
}

MATCHER_P2(IsTurn, expected, tolerance, "") {
  const double apart = angle_between(Rotation::from(arg), expected);
  *result_listener << apart << " degrees away";
  return apart <= tolerance;
}

MATCHER_P2(IsNear, expected, tolerance, "") {
  *result_listener << "(" << arg[0] << ", " << arg[1] << ", " << arg[2] << ")";
  return sim::length(Vec3(arg[0], arg[1], arg[2]) - expected) <= tolerance;
}

/// A chain of bones at the identity.
inline Catalog chain(int bones) {
  Catalog catalog;
  for (Index bone = 0; bone < bones; ++bone) {
    catalog.skeleton.bones.push_back({"bone" + std::to_string(bone), bone - 1, {}});
  }
  return catalog;
}

inline BoneTrack moves(Index bone, std::vector<float> times, std::vector<float> values,
                       Interpolation interpolation = Interpolation::Linear) {
  return {bone, Channel::Translation, interpolation, std::move(times), std::move(values)};
}

inline BoneTrack turns(Index bone, std::vector<float> times, const std::vector<Rotation>& keys,
                       Interpolation interpolation = Interpolation::Linear) {
  BoneTrack track{bone, Channel::Rotation, interpolation, std::move(times), {}};
  for (const Rotation& key : keys) {
    for (const float number : key.floats()) track.values.push_back(number);
  }
  return track;
}

inline Index add_clip(Catalog& catalog, std::vector<BoneTrack> tracks,
                      std::vector<ClipCurve> curves = {}) {
  catalog.clips.push_back({.length = 1, .curves = std::move(curves), .tracks = std::move(tracks)});
  return count(catalog.clips) - 1;
}

inline Index mix_of(PosePlan& plan, const std::vector<Proposal>& proposals) {
  return plan.mix(proposals);
}

inline Pose mixed(const Rig& rig, const std::vector<Proposal>& proposals) {
  PosePlan plan(rig.channel_count());
  plan.mix(proposals);
  Mixer mixer(rig, true);
  mixer.run(plan, 0);
  return *mixer.pose();
}

inline Rotation random_rotation(Random& random) {
  const auto number = [&] { return random.between(-1, 1); };
  return Rotation{{number(), number(), number()}, number()}.normalised();
}

/// Keys at uneven times, far apart in value.
inline BoneTrack random_track(Random& random, Index bone, Channel channel,
                              Interpolation interpolation) {
  BoneTrack track{bone, channel, interpolation};
  for (int tenth = random.below(3); tenth <= 10; tenth += 1 + random.below(5)) {
    track.times.push_back(static_cast<float>(tenth) / 10);
    for (int part = 0; part < (interpolation == Interpolation::Cubic ? 3 : 1); ++part) {
      const auto numbers = random_rotation(random).floats();
      track.values.insert(track.values.end(), numbers.begin(),
                          numbers.begin() + (channel == Channel::Rotation ? 4 : 3));
    }
  }
  return track;
}

}  // namespace gaitkeeper::sim::pose_test
