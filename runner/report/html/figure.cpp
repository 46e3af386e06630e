#include "runner/report/html/figure.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/pose/pose.h"

namespace gaitkeeper::runner::html {
namespace {

constexpr std::size_t kMostBones = 40;
constexpr double kPosesASecond = 30;
constexpr double kFewestPosesASecond = 8;

/// A coordinate is two of these digits: twelve bits of the figure's extent.
constexpr std::string_view kFigureDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr double kFigureSteps = 4095;
constexpr std::size_t kBytesABone = 6;

/// Those with the longest chains below them, which leaves out fingers and faces first.
std::vector<sim::Index> main_bones(const sim::Skeleton& skeleton) {
  std::vector<double> reach(skeleton.bones.size());
  for (sim::Index b = sim::count(skeleton.bones) - 1; b >= 0; --b) {
    const sim::Bone& bone = skeleton.bones[b];
    const auto [x, y, z] = bone.rest.translation;
    reach[b] += sim::length(sim::Vec3(x, y, z));
    if (bone.parent != sim::kNone) reach[bone.parent] = std::max(reach[bone.parent], reach[b]);
  }
  std::vector<sim::Index> bones(reach.size());
  std::iota(bones.begin(), bones.end(), 0);
  std::stable_sort(bones.begin(), bones.end(),
                   [&](sim::Index a, sim::Index b) { return reach[a] > reach[b]; });
  bones.resize(std::min(bones.size(), kMostBones));
  std::sort(bones.begin(), bones.end());
  return bones;
}

}  // namespace

Figure::Figure(const sim::Catalog& catalog, double rate, sim::Ticks ticks, std::size_t max_bytes)
    : catalog_(&catalog), bones_(main_bones(catalog.skeleton)) {
  const auto bytes = static_cast<double>(bones_.size() * kBytesABone * ticks);
  const double stride = std::max({1.0, std::floor(rate / kPosesASecond),
                                  std::ceil(bytes / static_cast<double>(max_bytes + 1))});
  stride_ = static_cast<sim::Ticks>(stride);
  if (stride_ > 1 && rate / stride < kFewestPosesASecond) bones_.clear();
}

void Figure::add(sim::Ticks tick, const sim::Pose& pose) {
  if (first_ < 0) first_ = next_ = tick;
  // A hitch repeats its pose, so that poses stay evenly spaced.
  for (; next_ <= tick; next_ += stride_) {
    for (const sim::Index bone : bones_) {
      points_.push_back(sim::model_to_character(sim::model_position(catalog_->skeleton, pose, bone),
                                                catalog_->model_axes));
    }
  }
}

void Figure::write(JsonWriter& json) const {
  if (points_.empty()) {
    json.raw("null");
    return;
  }
  double extent = 1e-3;
  for (const sim::Vec3& point : points_) {
    extent = std::max({extent, std::abs(point.x), std::abs(point.y), std::abs(point.z)});
  }
  std::string digits;
  for (const sim::Vec3& point : points_) {
    for (int axis = 0; axis < 3; ++axis) {
      const double share = std::isfinite(point[axis]) ? (point[axis] / extent + 1) / 2 : 0.5;
      const auto step = static_cast<std::size_t>(std::round(share * kFigureSteps));
      digits += {kFigureDigits[step / 64], kFigureDigits[step % 64]};
    }
  }
  json.begin_object().key("first").number(static_cast<double>(first_));
  json.key("stride").number(static_cast<double>(stride_)).key("extent").number(extent);
  const auto head = std::find_if(bones_.begin(), bones_.end(), [&](sim::Index bone) {
    const std::string& name = catalog_->skeleton.bones[bone].name;
    return name.ends_with("head") || name.ends_with("Head");
  });
  json.key("head").number(head == bones_.end() ? -1 : static_cast<double>(head - bones_.begin()));
  json.key("parents").begin_array();
  for (const sim::Index bone : bones_) {
    const auto parent =
        std::find(bones_.begin(), bones_.end(), catalog_->skeleton.bones[bone].parent);
    json.number(parent == bones_.end() ? -1 : static_cast<double>(parent - bones_.begin()));
  }
  json.end_array().key("points").text(digits).end_object();
}

}  // namespace gaitkeeper::runner::html
