#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/clip/clip.h"
#include "sim/clip/skeleton.h"

namespace gaitkeeper::sim {

/// Which value a track has at the very time of a step.
enum class Side : std::uint8_t { Before, After };

/// Sets the track's channel of `transform` as glTF defines it: rotations by slerp, and flat beyond
/// the keys. Exact and slow; clips are baked from it.
void sample_track(const BoneTrack& track, double time, Side side, Transform& transform);

/// Every time at which one of the tracks has a key, in order.
[[nodiscard]] std::vector<float> key_times(std::span<const BoneTrack* const> tracks);

/// Whether its value can jump: it is stepped, or has two keys at one time.
[[nodiscard]] bool can_jump(const BoneTrack& track);

/// A time between two keys, or at one: then `from` and `to` may be the same.
struct KeySpan {
  Index from{};
  Index to{};
  double fraction{};
};

/// `from` is the last key that `time` has passed.
[[nodiscard]] inline KeySpan span_after(std::span<const float> times, Index from, double time) {
  if (from + 1 == count(times)) return {from, from, 0};
  const double start = times[from];
  const double fraction = (time - start) / (static_cast<double>(times[from + 1]) - start);
  return {from, from + 1, std::clamp(fraction, 0.0, 1.0)};
}

/// `times` is in order and not empty. The search is in their own precision, so that a step keyed at
/// 0.1f, which is a little over 0.1, has happened at 0.1.
[[nodiscard]] inline KeySpan find_keys(std::span<const float> times, double time,
                                       Side side = Side::After) {
  const auto rounded = static_cast<float>(time);
  const auto passed = [&](Index key) {
    return side == Side::After ? times[key] <= rounded : times[key] < rounded;
  };
  if (!passed(0)) return {};
  Index from = 0;
  for (Index size = count(times); size > 1; size -= size / 2) {
    from += passed(from + size / 2) ? size / 2 : 0;
  }
  return span_after(times, from, time);
}

}  // namespace gaitkeeper::sim
