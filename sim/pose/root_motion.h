#pragma once

#include <vector>

#include "sim/model/catalog.h"
#include "sim/model/frame.h"
#include "sim/pose/key_index.h"
#include "sim/pose/track.h"

namespace gaitkeeper::sim {

/// Splits one clip's movement of the root bone into the character's share and the pose's. The
/// bone's ancestors are taken to be at rest.
class RootBone {
 public:
  RootBone(const Catalog& catalog, const Clip& clip, Index bone);

  [[nodiscard]] Index bone() const { return bone_; }
  [[nodiscard]] const std::vector<const BoneTrack*>& tracks() const { return tracks_; }
  /// Since the clip's start, with a yaw from −180 to 180.
  [[nodiscard]] RootMotion travel_at(double time, Side side) const;
  /// Takes the horizontal travel and the yaw out of the bone's transform.
  [[nodiscard]] Transform pinned(Transform transform) const;

 private:
  [[nodiscard]] Transform transform_at(double time, Side side) const;
  [[nodiscard]] Vec3 offset_of(const Transform& transform) const;
  [[nodiscard]] double turn_of(const Transform& transform) const;

  Index bone_;
  std::vector<const BoneTrack*> tracks_;
  Transform start_;
  std::array<Vec3, 3> parent_axes_;  ///< In the character's space.
  // These two are in the parent's space.
  Vec3 yaw_axis_{0};
  Vec3 one_centimetre_up_{0};
};

/// The root bone's travel as a polyline, whose yaw keeps counting past a half turn.
class RootPath {
 public:
  explicit RootPath(const RootBone& root);

  /// Since the clip's start, in the axes that the character had then.
  [[nodiscard]] RootMotion at(double time) const {
    if (points_.empty()) return {};
    const KeySpan keys = times_.find(time);
    const RootMotion& from = points_[keys.from];
    const RootMotion& to = points_[keys.to];
    return {from.translation + (to.translation - from.translation) * keys.fraction,
            from.yaw + (to.yaw - from.yaw) * keys.fraction};
  }
  [[nodiscard]] RootMotion between(double from, double to) const;
  [[nodiscard]] double distance() const;

 private:
  KeyIndex times_;
  std::vector<RootMotion> points_;
};

}  // namespace gaitkeeper::sim
