#include "sim/pose/track.h"

#include <algorithm>

#include "sim/pose/rotation.h"

namespace gaitkeeper::sim {
namespace {

/// One value or tangent. A translation or scale travels as a quaternion whose w is 0.
Rotation element_of(const BoneTrack& track, Index element) {
  const bool four = track.channel == Channel::Rotation;
  const float* value = &track.values[static_cast<std::size_t>(element) * (four ? 4 : 3)];
  return {{value[0], value[1], value[2]}, four ? value[3] : 0.0};
}

Rotation slerp(const Rotation& from, const Rotation& to, double fraction) {
  const Rotation near = to.beside(from);
  const double cosine = from.dot(near);
  // Below this the chord and the arc differ by less than a float can hold.
  if (cosine > 0.9999) return from.scaled(1 - fraction).plus(near.scaled(fraction));
  const double angle = portable::acos(cosine);
  return from.scaled(portable::sin(angle * (1 - fraction)))
      .plus(near.scaled(portable::sin(angle * fraction)));
}

Rotation hermite(const BoneTrack& track, const KeySpan& keys) {
  const double t = keys.fraction;
  const double rest = 1 - t;
  const double seconds = static_cast<double>(track.times[keys.to]) - track.times[keys.from];
  return element_of(track, keys.from * 3 + 1)
      .scaled((1 + 2 * t) * rest * rest)
      .plus(element_of(track, keys.from * 3 + 2).scaled(seconds * t * rest * rest))
      .plus(element_of(track, keys.to * 3 + 1).scaled((3 - 2 * t) * t * t))
      .plus(element_of(track, keys.to * 3).scaled(-seconds * t * t * rest));
}

Rotation value_between(const BoneTrack& track, const KeySpan& keys) {
  if (track.interpolation == Interpolation::Cubic) return hermite(track, keys);
  const Rotation from = element_of(track, keys.from);
  if (track.interpolation == Interpolation::Step || keys.fraction == 0) return from;
  const Rotation to = element_of(track, keys.to);
  if (keys.fraction == 1) return to;
  if (track.channel == Channel::Rotation) {
    return slerp(from.normalised(), to.normalised(), keys.fraction);
  }
  return {from.v + (to.v - from.v) * keys.fraction, 0};
}

}  // namespace

void sample_track(const BoneTrack& track, double time, Side side, Transform& transform) {
  if (track.times.empty()) return;
  const Rotation value = value_between(track, find_keys(track.times, time, side));
  switch (track.channel) {
    case Channel::Translation:
      transform.translation = to_floats(value.v);
      break;
    case Channel::Rotation:
      transform.rotation = value.normalised().floats();
      break;
    case Channel::Scale:
      transform.scale = to_floats(value.v);
      break;
  }
}

std::vector<float> key_times(std::span<const BoneTrack* const> tracks) {
  std::vector<float> times;
  const std::vector<float>* previous = nullptr;
  for (const BoneTrack* track : tracks) {
    if (previous != nullptr && *previous == track->times) continue;
    times.insert(times.end(), track->times.begin(), track->times.end());
    previous = &track->times;
  }
  std::sort(times.begin(), times.end());
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

bool can_jump(const BoneTrack& track) {
  return track.interpolation == Interpolation::Step ||
         std::adjacent_find(track.times.begin(), track.times.end()) != track.times.end();
}

}  // namespace gaitkeeper::sim
