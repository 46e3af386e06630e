#include "sim/pose/root_motion.h"

#include <algorithm>

#include "sim/pose/pose.h"
#include "sim/pose/rotation.h"

namespace gaitkeeper::sim {
namespace {

/// Straight pieces between two keys of a track that is not straight.
constexpr int kRootPathPieces = 8;

std::array<Vec3, 3> axes_of_parent(const Catalog& catalog, Index bone) {
  const std::vector<Bone>& bones = catalog.skeleton.bones;
  std::array<Vec3, 3> axes{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};
  for (Vec3& axis : axes) {
    for (Index above = bones[bone].parent; above != kNone; above = bones[above].parent) {
      const Transform& rest = bones[above].rest;
      axis = Rotation::from(rest.rotation) * (to_vector(rest.scale) * axis);
    }
    axis = model_to_character(axis, catalog.model_axes);
  }
  return axes;
}

}  // namespace

RootBone::RootBone(const Catalog& catalog, const Clip& clip, Index bone)
    : bone_(bone),
      start_(catalog.skeleton.bones[bone].rest),
      parent_axes_(axes_of_parent(catalog, bone)) {
  for (const BoneTrack& track : clip.tracks) {
    if (track.bone == bone && track.channel != Channel::Scale) tracks_.push_back(&track);
  }
  start_ = transform_at(0, Side::After);

  const auto row = [&](int i) {
    return Vec3{parent_axes_[0][i], parent_axes_[1][i], parent_axes_[2][i]};
  };
  // A turn about this takes forward towards right, whichever hand the skeleton's axes have.
  yaw_axis_ = direction_of(cross_product(row(0), row(1)));
  const double rise = sim::dot(yaw_axis_, row(2));
  if (rise != 0) one_centimetre_up_ = yaw_axis_ / rise;
}

Transform RootBone::transform_at(double time, Side side) const {
  Transform transform = start_;
  for (const BoneTrack* track : tracks_) sample_track(*track, time, side, transform);
  return transform;
}

Vec3 RootBone::offset_of(const Transform& transform) const {
  return model_to_character(to_vector(transform.translation) - to_vector(start_.translation),
                            parent_axes_);
}

double RootBone::turn_of(const Transform& transform) const {
  if (transform.rotation == start_.rotation) return 0;
  return (Rotation::from(transform.rotation) * Rotation::from(start_.rotation).inverse())
      .twist_about(yaw_axis_);
}

RootMotion RootBone::travel_at(double time, Side side) const {
  const Transform transform = transform_at(time, side);
  return {offset_of(transform), degrees(turn_of(transform))};
}

Transform RootBone::pinned(Transform transform) const {
  const Rotation unturn = Rotation::about(yaw_axis_, -turn_of(transform));
  transform.rotation = (unturn * Rotation::from(transform.rotation)).normalised().floats();
  transform.translation =
      to_floats(to_vector(start_.translation) + one_centimetre_up_ * offset_of(transform).z);
  return transform;
}

RootPath::RootPath(const RootBone& root) {
  const std::vector<float> keys = key_times(root.tracks());
  const bool curved = std::any_of(root.tracks().begin(), root.tracks().end(), [](auto* track) {
    return track->interpolation == Interpolation::Cubic || track->channel == Channel::Rotation;
  });
  std::vector<float> times;
  const auto append = [&](float time, Side side) {
    RootMotion point = root.travel_at(time, side);
    if (!points_.empty()) {
      point.yaw += 360 * std::floor((points_.back().yaw - point.yaw) / 360 + 0.5);
      if (time == times.back() && point == points_.back()) return;
    }
    times.push_back(time);
    points_.push_back(point);
  };
  for (Index key = 0; key < count(keys); ++key) {
    for (int piece = 1; curved && key > 0 && piece < kRootPathPieces; ++piece) {
      const float time = keys[key - 1] + (keys[key] - keys[key - 1]) * piece / kRootPathPieces;
      if (time > times.back() && time < keys[key]) append(time, Side::After);
    }
    append(keys[key], Side::Before);
    append(keys[key], Side::After);
  }
  times_ = KeyIndex(std::move(times));
}

RootMotion RootPath::between(double from, double to) const {
  const RootMotion start = at(from);
  const RootMotion end = at(to);
  return {turned_by_yaw(end.translation - start.translation, -start.yaw), end.yaw - start.yaw};
}

double RootPath::distance() const {
  double total = 0;
  for (Index i = 1; i < count(points_); ++i) {
    const Vec3 step = points_[i].translation - points_[i - 1].translation;
    total += sim::length(Vec2{step.x, step.y});
  }
  return total;
}

}  // namespace gaitkeeper::sim
