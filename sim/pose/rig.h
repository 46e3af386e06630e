#pragma once

#include <memory>
#include <vector>

#include "sim/model/catalog.h"
#include "sim/model/frame.h"
#include "sim/pose/pose.h"

namespace gaitkeeper::sim {

class BakedClip;
class RootPath;

/// A catalog's skeleton and clips in the form that the mixer samples. Shared by threads.
class Rig {
 public:
  /// The catalog must be complete, and stay at its address while the rig lives. The horizontal
  /// travel and the yaw of `root_bone` since a clip's start are taken out of that clip's poses.
  explicit Rig(const Catalog& catalog, Index root_bone = kNone);
  ~Rig();
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;

  [[nodiscard]] const Catalog& catalog() const { return *catalog_; }
  [[nodiscard]] Index bone_count() const { return rest_.bone_count(); }
  [[nodiscard]] Index curve_count() const { return count(catalog_->curves); }
  /// The size of a mask: bones, then curves.
  [[nodiscard]] Index channel_count() const { return bone_count() + curve_count(); }
  [[nodiscard]] const Pose& rest() const { return rest_; }

  [[nodiscard]] Index root_bone() const { return root_bone_; }
  [[nodiscard]] bool has_root_motion() const { return root_bone_ != kNone; }
  /// What the root bone travels from one time of a clip to another, earlier or later, as seen by a
  /// character who has turned with it until `from`. Height is reported and also stays in the pose.
  /// A step across a loop's seam is two calls, joined by `followed_by`. Needs no poses.
  [[nodiscard]] RootMotion root_motion(Index clip, double from, double to) const;
  /// The horizontal length of the root bone's path through the whole clip, in centimetres.
  [[nodiscard]] double root_distance(Index clip) const;

  /// Baked on first use, so that a run pays only for the clips whose poses it needs.
  [[nodiscard]] const BakedClip& baked(Index clip) const;

 private:
  struct Entry;

  [[nodiscard]] const RootPath& root_path(Index clip) const;

  const Catalog* catalog_;
  Index root_bone_;
  Pose rest_;
  std::vector<std::unique_ptr<Entry>> entries_;
};

/// One motion and then another, which starts out facing where the first one ended.
[[nodiscard]] RootMotion followed_by(const RootMotion& first, const RootMotion& second);

}  // namespace gaitkeeper::sim
