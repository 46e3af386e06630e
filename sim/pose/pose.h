#pragma once

#include <array>
#include <vector>

#include "sim/base/index.h"
#include "sim/clip/skeleton.h"
#include "sim/math/vector.h"
#include "sim/movement/state.h"
#include "sim/pose/kernel/block.h"

namespace gaitkeeper::sim {

/// Every bone relative to its parent, laid out for vector instructions.
class Pose {
 public:
  Pose() = default;
  /// The rest pose.
  explicit Pose(const Skeleton& skeleton);

  [[nodiscard]] Index bone_count() const { return bone_count_; }
  [[nodiscard]] Transform local(Index bone) const;
  void set_local(Index bone, const Transform& transform);
  /// Appends ten floats a bone, in bone order: translation, rotation, scale.
  void append_floats(std::vector<float>& out) const;

  [[nodiscard]] Index block_count() const { return count(blocks_); }
  [[nodiscard]] const Block* blocks() const { return blocks_.data(); }
  [[nodiscard]] Block* blocks() { return blocks_.data(); }

 private:
  std::vector<Block> blocks_;
  Index bone_count_{};
};

/// Where a bone's origin is in model space: the skeleton's own axes and units.
[[nodiscard]] Vec3 model_position(const Skeleton& skeleton, const Pose& pose, Index bone);

/// From model space to the character's: centimetres, X forward, Y right, Z up.
[[nodiscard]] Vec3 model_to_character(const Vec3& point, const std::array<Vec3, 3>& model_axes);

[[nodiscard]] Vec3 model_to_world(const Vec3& point, const std::array<Vec3, 3>& model_axes,
                                  const MovementState& movement);

}  // namespace gaitkeeper::sim
