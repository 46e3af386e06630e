#pragma once

#include <string>

#include "sim/math/random.h"
#include "sim/model/catalog.h"
#include "sim/pose/rotation.h"

namespace gaitkeeper::bench {

/// As many as a common humanoid rig with fingers has.
inline constexpr int kJoints = 67;
inline constexpr int kKeysInASecond = 30;

enum class Keyed {
  Typical,     ///< Every joint turns, and only the first one moves.
  Everything,  ///< Every joint also moves and scales.
};

inline sim::Skeleton make_skeleton() {
  sim::Skeleton skeleton;
  for (sim::Index joint = 0; joint < kJoints; ++joint) {
    skeleton.bones.push_back({"joint" + std::to_string(joint),
                              joint == 0 ? sim::kNone : (joint - 1) / 2,
                              {{0, 0.1F, 0}}});
  }
  return skeleton;
}

/// One swing in one second, about a random axis.
inline sim::BoneTrack make_track(sim::Index joint, sim::Channel channel, sim::Random& random) {
  const sim::Vec3 axis = sim::direction_of(
      sim::Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
  const double reach = random.between(0.1, 0.8);
  const double phase = random.unit();
  sim::BoneTrack track{joint, channel};
  const auto append = [&](const auto& numbers) {
    track.values.insert(track.values.end(), numbers.begin(), numbers.end());
  };
  for (int key = 0; key <= kKeysInASecond; ++key) {
    const double time = static_cast<double>(key) / kKeysInASecond;
    const double swing = reach * sim::portable::sin(2 * sim::kPi * (time + phase));
    track.times.push_back(static_cast<float>(time));
    if (channel == sim::Channel::Rotation) {
      append(sim::Rotation::about(axis, swing).floats());
    } else {
      append(sim::to_floats(axis * (0.1 * swing) + (channel == sim::Channel::Scale ? 1.0 : 0.0)));
    }
  }
  return track;
}

/// Gives the catalog the skeleton, and each of its clips one second of tracks of its own.
inline void animate(sim::Catalog& catalog, Keyed keyed) {
  catalog.skeleton = make_skeleton();
  sim::Random random(1);
  for (sim::Clip& clip : catalog.clips) {
    for (sim::Index joint = 0; joint < kJoints; ++joint) {
      clip.tracks.push_back(make_track(joint, sim::Channel::Rotation, random));
      if (keyed == Keyed::Everything || joint == 0) {
        clip.tracks.push_back(make_track(joint, sim::Channel::Translation, random));
      }
      if (keyed == Keyed::Everything) {
        clip.tracks.push_back(make_track(joint, sim::Channel::Scale, random));
      }
    }
  }
}

}  // namespace gaitkeeper::bench
