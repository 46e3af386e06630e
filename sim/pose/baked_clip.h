#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "sim/pose/kernel/kernel.h"
#include "sim/pose/key_index.h"
#include "sim/pose/pose.h"
#include "sim/pose/root_motion.h"
#include "sim/pose/track.h"

namespace gaitkeeper::sim {

/// The most that baking changes a rotation, in radians.
inline constexpr double kBakedRotationError = 5e-4;
/// The most that it changes a translation or a scale, as a share of the track's largest number.
inline constexpr double kBakedRelativeError = 1e-4;

/// A clip as whole poses, between which every bone moves in a straight line: one at each key of
/// any track, two at a step, and as many more as the errors above need.
class BakedClip {
 public:
  /// A clip that would need more than `max_bytes` stays as tracks, which are exact but slower.
  /// The clip and the rest pose must outlive this.
  BakedClip(const Clip& clip, const Pose& rest, std::optional<RootBone> root,
            std::size_t max_bytes);

  [[nodiscard]] bool has_frames() const { return times_.size() > 0; }
  [[nodiscard]] Index frame_count() const { return times_.size(); }

  /// The frames around a time, without a weight or mask. Needs `has_frames`.
  [[nodiscard]] Layer layer_at(double time) const {
    const KeySpan keys = times_.find(time);
    return {.from = frame(keys.from),
            .to = frame(keys.to),
            .motion = motion_.data(),
            .fraction = static_cast<float>(keys.fraction)};
  }
  /// Straight from the tracks.
  void sample(double time, Side side, Pose& out) const;

 private:
  class Baker;

  [[nodiscard]] const Block* frame(Index index) const {
    return frames_.data() + static_cast<std::size_t>(index) * motion_.size();
  }

  const Clip* clip_;
  const Pose* rest_;
  std::optional<RootBone> root_;
  KeyIndex times_;
  std::vector<Block> frames_;
  std::vector<unsigned char> motion_;  ///< One for each block of a frame.
};

}  // namespace gaitkeeper::sim
