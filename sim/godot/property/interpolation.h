#pragma once

#include <span>
#include <vector>

#include "sim/godot/tracks.h"
#include "sim/pose/rotation.h"

namespace gaitkeeper::sim::godot {

/// Where a track is read.
struct TrackTime {
  double time{};
  double length{};  ///< Of the clip.
  Loop loop{};
  bool backward{};  ///< Only discrete tracks mind.
};

/// Returns the key whose value the track holds or is leaving, and puts the value in `numbers`. Null
/// if every key lies past the clip's end.
const KeyValue* interpolate(const ValueTrack& track, const AnimatedProperty& property,
                            const TrackTime& at, std::vector<double>& numbers);

/// The last key at or before a time, or going backwards the first at or after it; or `kNone`.
[[nodiscard]] Index nearest_key(std::span<const double> times, double time, bool backward = false);

/// Where arrays or strings differ in length, the shorter one goes on with its last element.
[[nodiscard]] inline double padded(std::span<const double> numbers, Index width, Index i) {
  if (i < count(numbers)) return numbers[i];
  return numbers.empty() ? 0 : numbers[count(numbers) - width + i % width];
}

[[nodiscard]] inline Rotation rotation_in(std::span<const double> numbers) {
  return {{numbers[0], numbers[1], numbers[2]}, numbers[3]};
}
inline void store(const Rotation& rotation, std::vector<double>& numbers) {
  numbers.assign({rotation.v.x, rotation.v.y, rotation.v.z, rotation.w});
}

/// The same axis and `share` times the angle, the shorter way round.
[[nodiscard]] Rotation part_of(const Rotation& rotation, double share);

inline constexpr float kFullTurn = 2 * static_cast<float>(kPi);

/// From 0 up to a full turn.
[[nodiscard]] float within_full_turn(double angle);

}  // namespace gaitkeeper::sim::godot
