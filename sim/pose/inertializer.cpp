#include "sim/pose/inertializer.h"

#include <algorithm>
#include <utility>

#include "sim/math/time.h"
#include "sim/pose/rotation.h"

namespace gaitkeeper::sim {

Decay::Decay(double offset, double velocity, double duration) {
  const double sign = offset < 0 ? -1 : 1;
  const double x = offset * sign;
  // Moving away from the target would overshoot, and so would taking long when moving towards it.
  const double v = std::min(velocity * sign, 0.0);
  const double t = v < -1e-4 ? std::min(duration, -5 * x / v) : duration;
  if (t <= kTimeMargin) return;
  const double t2 = t * t;
  const double acceleration = std::max(0.0, (-8 * v * t - 20 * x) / t2);
  duration_ = t;
  a_ = -sign * (acceleration * t2 + 6 * v * t + 12 * x) / (2 * t2 * t2 * t);
  b_ = sign * (3 * acceleration * t2 + 16 * v * t + 30 * x) / (2 * t2 * t2);
  c_ = -sign * (3 * acceleration * t2 + 12 * v * t + 20 * x) / (2 * t2 * t);
  half_acceleration_ = sign * acceleration / 2;
  velocity_ = sign * v;
  offset_ = offset;
}

double Decay::at(double time) const {
  if (has_reached(time, duration_)) return 0;
  return ((((a_ * time + b_) * time + c_) * time + half_acceleration_) * time + velocity_) * time +
         offset_;
}

Inertializer::Inertializer(const Pose& rest, Index curve_count)
    : last_{rest, std::vector<double>(curve_count)},
      before_last_(last_),
      bones_(rest.bone_count()),
      curves_(curve_count) {}

void Inertializer::forget() {
  history_ = 0;
  active_ = false;
  deficit_ = 0;
}

double Inertializer::speed_of(double change) const {
  return history_ > 1 && last_dt_ > 0 ? change / last_dt_ : 0;
}

Inertializer::BoneOffsets Inertializer::offsets_of(Index bone, const Transform& input,
                                                   double duration) const {
  const Transform last = last_.pose.local(bone);
  const Transform earlier = before_last_.pose.local(bone);
  const auto along_a_line = [&](std::array<float, 3> Transform::*member) {
    const Vec3 offset = to_vector(last.*member) - to_vector(input.*member);
    const Vec3 direction = direction_of(offset);
    const double change = sim::dot(to_vector(last.*member) - to_vector(earlier.*member), direction);
    return Offset{direction, Decay(sim::length(offset), speed_of(change), duration)};
  };
  const auto about_an_axis = [&] {
    if (last.rotation == input.rotation) return Offset{};
    const Rotation undo = Rotation::from(input.rotation).inverse();
    const Rotation offset = (Rotation::from(last.rotation) * undo).beside({});
    const Vec3 axis = direction_of(offset.v);
    const double angle = 2 * portable::atan2(sim::length(offset.v), offset.w);
    const double earlier_angle = (Rotation::from(earlier.rotation) * undo).twist_about(axis);
    return Offset{axis, Decay(angle, speed_of(within_half_turn(angle - earlier_angle)), duration)};
  };
  return {along_a_line(&Transform::translation), about_an_axis(), along_a_line(&Transform::scale)};
}

void Inertializer::request(double duration, std::span<const double> time_factors, const Pose& pose,
                           std::span<const double> curves, bool curve_velocity_from_offset) {
  if (history_ == 0) return;
  if (active_) {
    // Requests that keep interrupting each other get less and less time, or the pose would melt.
    const bool in_debt = deficit_ > kTimeMargin;
    deficit_ = duration_ - elapsed_;
    if (in_debt) duration = std::max(duration - deficit_, 0.0);
  }
  active_ = true;
  duration_ = duration;
  elapsed_ = 0;

  const auto duration_of = [&](Index channel) {
    return time_factors.empty() ? duration : duration * std::clamp(time_factors[channel], 0.0, 1.0);
  };
  for (Index bone = 0; bone < count(bones_); ++bone) {
    bones_[bone] = offsets_of(bone, pose.local(bone), duration_of(bone));
  }
  const Index first_curve = count(time_factors) - count(curves_);
  for (Index i = 0; i < count(curves_); ++i) {
    const double offset = last_.curves[i] - curves[i];
    // Unreal's is not the output's velocity, and is far from 0 even for a curve that stood still.
    const double newer = curve_velocity_from_offset ? offset - curves[i] : last_.curves[i];
    curves_[i] =
        Decay(offset, speed_of(newer - before_last_.curves[i]), duration_of(first_curve + i));
  }
}

void Inertializer::apply(Pose& pose, std::span<double> curves) const {
  for (Index i = 0; i < count(curves_); ++i) curves[i] += curves_[i].at(elapsed_);
  const auto shift = [&](std::array<float, 3>& value, const Offset& offset) {
    value = to_floats(to_vector(value) + offset.direction * offset.size.at(elapsed_));
  };
  for (Index bone = 0; bone < count(bones_); ++bone) {
    const BoneOffsets& offsets = bones_[bone];
    Transform transform = pose.local(bone);
    shift(transform.translation, offsets.translation);
    shift(transform.scale, offsets.scale);
    if (const double angle = offsets.rotation.size.at(elapsed_); angle != 0) {
      const Rotation turn = Rotation::about(offsets.rotation.direction, angle);
      transform.rotation = (turn * Rotation::from(transform.rotation)).floats();
    }
    pose.set_local(bone, transform);
  }
}

void Inertializer::advance(double dt, Pose& pose, std::span<double> curves) {
  deficit_ = std::max(deficit_ - dt, 0.0);
  if (active_) {
    elapsed_ += dt;
    active_ = !has_reached(elapsed_, duration_);
  }
  if (active_) apply(pose, curves);

  std::swap(last_, before_last_);
  last_.pose = pose;
  std::copy(curves.begin(), curves.end(), last_.curves.begin());
  history_ = std::min(history_ + 1, 2);
  last_dt_ = dt;
}

}  // namespace gaitkeeper::sim
