#include "sim/pose/pose.h"

#include "sim/pose/rotation.h"

namespace gaitkeeper::sim {

Pose::Pose(const Skeleton& skeleton)
    : blocks_((skeleton.bones.size() + kLanes - 1) / kLanes), bone_count_(count(skeleton.bones)) {
  for (Index bone = 0; bone < block_count() * kLanes; ++bone) {
    set_local(bone, bone < bone_count_ ? skeleton.bones[bone].rest : Transform{});
  }
}

Transform Pose::local(Index bone) const {
  const Row* rows = blocks_[bone / kLanes].row;
  const Index lane = bone % kLanes;
  Transform transform;
  for (int i = 0; i < 3; ++i) transform.translation[i] = rows[kTranslationRow + i].lane[lane];
  for (int i = 0; i < 4; ++i) transform.rotation[i] = rows[kRotationRow + i].lane[lane];
  for (int i = 0; i < 3; ++i) transform.scale[i] = rows[kScaleRow + i].lane[lane];
  return transform;
}

void Pose::set_local(Index bone, const Transform& transform) {
  Row* rows = blocks_[bone / kLanes].row;
  const Index lane = bone % kLanes;
  for (int i = 0; i < 3; ++i) rows[kTranslationRow + i].lane[lane] = transform.translation[i];
  for (int i = 0; i < 4; ++i) rows[kRotationRow + i].lane[lane] = transform.rotation[i];
  for (int i = 0; i < 3; ++i) rows[kScaleRow + i].lane[lane] = transform.scale[i];
}

void Pose::append_floats(std::vector<float>& out) const {
  const std::size_t start = out.size();
  out.resize(start + static_cast<std::size_t>(bone_count_) * kRows);
  float* next = out.data() + start;
  for (Index bone = 0; bone < bone_count_; ++bone) {
#pragma GCC unroll 10
    for (const Row& row : blocks_[bone / kLanes].row) *next++ = row.lane[bone % kLanes];
  }
}

Vec3 model_position(const Skeleton& skeleton, const Pose& pose, Index bone) {
  Vec3 point{0};
  for (; bone != kNone; bone = skeleton.bones[bone].parent) {
    const Transform local = pose.local(bone);
    point = to_vector(local.translation) +
            Rotation::from(local.rotation) * (to_vector(local.scale) * point);
  }
  return point;
}

Vec3 model_to_character(const Vec3& point, const std::array<Vec3, 3>& model_axes) {
  return model_axes[0] * point.x + model_axes[1] * point.y + model_axes[2] * point.z;
}

Vec3 model_to_world(const Vec3& point, const std::array<Vec3, 3>& model_axes,
                    const MovementState& movement) {
  return movement.position + turned_by_yaw(model_to_character(point, model_axes), movement.yaw);
}

}  // namespace gaitkeeper::sim
