#include "sim/pose/rig.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>

#include "sim/pose/baked_clip.h"
#include "sim/pose/root_motion.h"
#include "sim/pose/rotation.h"

namespace gaitkeeper::sim {
namespace {

// Each clip has a fixed share, so that whether it is baked never depends on what ran before.
constexpr std::size_t kBakedBytesPerClip = std::size_t{64} << 20U;
constexpr std::size_t kBakedBytesPerRig = std::size_t{1} << 30U;

/// Made by the first thread that asks; after that, one load away.
template <typename T>
class MadeOnce {
 public:
  template <typename Make>
  const T& get(const Make& make) {
    if (!ready_.load(std::memory_order_acquire)) {
      const std::lock_guard lock(mutex_);
      if (!value_) value_.emplace(make());
      ready_.store(true, std::memory_order_release);
    }
    return *value_;
  }

 private:
  std::atomic<bool> ready_{};
  std::optional<T> value_;
  std::mutex mutex_;
};

}  // namespace

struct Rig::Entry {
  MadeOnce<BakedClip> baked;
  MadeOnce<RootPath> path;
};

Rig::Rig(const Catalog& catalog, Index root_bone)
    : catalog_(&catalog), root_bone_(root_bone), rest_(catalog.skeleton) {
  entries_.resize(catalog.clips.size());
  for (auto& entry : entries_) entry = std::make_unique<Entry>();
}

Rig::~Rig() = default;

const RootPath& Rig::root_path(Index clip) const {
  return entries_[clip]->path.get(
      [&] { return RootPath(RootBone(*catalog_, catalog_->clips[clip], root_bone_)); });
}

RootMotion Rig::root_motion(Index clip, double from, double to) const {
  return has_root_motion() ? root_path(clip).between(from, to) : RootMotion{};
}

double Rig::root_distance(Index clip) const {
  return has_root_motion() ? root_path(clip).distance() : 0;
}

const BakedClip& Rig::baked(Index clip) const {
  return entries_[clip]->baked.get([&] {
    std::optional<RootBone> root;
    if (has_root_motion()) root.emplace(*catalog_, catalog_->clips[clip], root_bone_);
    return BakedClip(catalog_->clips[clip], rest_, std::move(root),
                     std::min(kBakedBytesPerClip, kBakedBytesPerRig / entries_.size()));
  });
}

RootMotion followed_by(const RootMotion& first, const RootMotion& second) {
  return {first.translation + turned_by_yaw(second.translation, first.yaw), first.yaw + second.yaw};
}

}  // namespace gaitkeeper::sim
