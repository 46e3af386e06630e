#include "sim/pose/baked_clip.h"

#include <algorithm>
#include <cmath>

#include "sim/pose/rotation.h"

namespace gaitkeeper::sim {
namespace {

/// The error is probed at the quarters of a span, and may peak a little higher between them.
constexpr double kProbeMargin = 0.8;
constexpr int kMostHalvings = 12;

double largest_number(const BoneTrack& track) {
  const std::size_t stride = track.interpolation == Interpolation::Cubic ? 9 : 3;
  const std::size_t first = track.interpolation == Interpolation::Cubic ? 3 : 0;
  float largest = 0;
  for (std::size_t key = first; key < track.values.size(); key += stride) {
    for (std::size_t i = key; i < key + 3; ++i) {
      largest = std::max(largest, std::abs(track.values[i]));
    }
  }
  return largest;
}

bool rows_match(const Block& a, const Block& b, int first_row, int row_count) {
  for (int row = first_row; row < first_row + row_count; ++row) {
    if (!std::equal(a.row[row].lane, a.row[row].lane + kLanes, b.row[row].lane)) return false;
  }
  return true;
}

bool poses_match(const Pose& a, const Pose& b) {
  return std::equal(a.blocks(), a.blocks() + a.block_count(), b.blocks(),
                    [](const Block& x, const Block& y) { return rows_match(x, y, 0, kRows); });
}

/// Gives each rotation the sign that is nearer to the previous frame's.
void align_rotations(Block& block, const Block& previous) {
  for (int lane = 0; lane < kLanes; ++lane) {
    float agreement = 0;
    for (int row = kRotationRow; row < kScaleRow; ++row) {
      agreement += block.row[row].lane[lane] * previous.row[row].lane[lane];
    }
    for (int row = kRotationRow; row < kScaleRow && agreement < 0; ++row) {
      block.row[row].lane[lane] = -block.row[row].lane[lane];
    }
  }
}

}  // namespace

/// Each step returns false once the clip proves too large or too sharp to bake.
class BakedClip::Baker {
 public:
  Baker(BakedClip& baked, std::size_t max_bytes)
      : baked_(baked), most_frames_(max_bytes / (baked.motion_.size() * sizeof(Block))) {
    for (const BoneTrack& track : baked.clip_->tracks) {
      tracks_.push_back(&track);
      jumps_ = jumps_ || can_jump(track);
      if (track.channel == Channel::Rotation) {
        checks_.push_back({track.bone, track.channel, kBakedRotationError});
      } else if (track.interpolation == Interpolation::Cubic) {
        checks_.push_back({track.bone, track.channel, kBakedRelativeError * largest_number(track)});
      }
    }
  }

  bool bake() {
    std::vector<float> keys = key_times(tracks_);
    if (keys.empty()) keys.push_back(0);
    if (keys.size() > most_frames_) return false;
    Pose previous;
    for (Index key = 0; key < count(keys); ++key) {
      Pose pose = pose_at(keys[key], Side::Before);
      if (key > 0 && !fill_between(keys[key - 1], previous, keys[key], pose, 0)) return false;
      if (!append(keys[key], pose)) return false;
      previous = jumps_ ? pose_at(keys[key], Side::After) : pose;
      if (jumps_ && !poses_match(pose, previous) && !append(keys[key], previous)) return false;
    }
    baked_.times_ = KeyIndex(std::move(times_));
    return true;
  }

 private:
  /// A channel that may not be straight between keys.
  struct Check {
    Index bone{};
    Channel channel{};
    double tolerance{};
  };

  [[nodiscard]] Pose pose_at(double time, Side side) const {
    Pose pose;
    baked_.sample(time, side, pose);
    return pose;
  }

  static double error_of(Channel channel, const Transform& from, const Transform& to,
                         double fraction, const Transform& exact) {
    if (channel == Channel::Rotation) {
      const Rotation start = Rotation::from(from.rotation);
      const Rotation end = Rotation::from(to.rotation).beside(start);
      const Rotation chord = start.scaled(1 - fraction).plus(end.scaled(fraction)).normalised();
      return 2 * sim::length((chord * Rotation::from(exact.rotation).inverse()).v);
    }
    const auto member = channel == Channel::Scale ? &Transform::scale : &Transform::translation;
    return sim::length(to_vector(from.*member) * (1 - fraction) + to_vector(to.*member) * fraction -
                       to_vector(exact.*member));
  }

  bool is_straight(double start, const Pose& from, double end, const Pose& to) {
    for (const double fraction : {0.25, 0.75, 0.5}) {
      baked_.sample(start + (end - start) * fraction, Side::After, probe_);
      for (const Check& check : checks_) {
        const double error = error_of(check.channel, from.local(check.bone), to.local(check.bone),
                                      fraction, probe_.local(check.bone));
        if (error > check.tolerance * kProbeMargin) return false;
      }
    }
    return true;
  }

  bool fill_between(float start, const Pose& from, float end, const Pose& to, int halvings) {
    const float middle = start + (end - start) / 2;
    // Exporters leave keys a rounding error apart, with no room for a probe between them.
    if (middle + (end - middle) / 2 >= end || middle <= start) return true;
    if (checks_.empty() || is_straight(start, from, end, to)) return true;
    if (halvings == kMostHalvings) return false;
    const Pose pose = pose_at(middle, Side::After);
    return fill_between(start, from, middle, pose, halvings + 1) && append(middle, pose) &&
           fill_between(middle, pose, end, to, halvings + 1);
  }

  bool append(float time, const Pose& pose) {
    if (times_.size() == most_frames_) return false;
    for (Index i = 0; i < pose.block_count(); ++i) {
      Block block = pose.blocks()[i];
      if (!times_.empty()) align_rotations(block, baked_.frame(count(times_) - 1)[i]);
      const Block& rest = baked_.rest_->blocks()[i];
      if (!rows_match(block, rest, kTranslationRow, 3)) baked_.motion_[i] |= kTranslates;
      if (!rows_match(block, rest, kScaleRow, 3)) baked_.motion_[i] |= kScales;
      baked_.frames_.push_back(block);
    }
    times_.push_back(time);
    return true;
  }

  BakedClip& baked_;
  std::size_t most_frames_;
  std::vector<const BoneTrack*> tracks_;
  std::vector<Check> checks_;
  std::vector<float> times_;
  bool jumps_{};
  Pose probe_;
};

BakedClip::BakedClip(const Clip& clip, const Pose& rest, std::optional<RootBone> root,
                     std::size_t max_bytes)
    : clip_(&clip), rest_(&rest), root_(std::move(root)), motion_(rest.block_count()) {
  if (motion_.empty() || !Baker(*this, max_bytes).bake()) frames_.clear();
  frames_.shrink_to_fit();
}

void BakedClip::sample(double time, Side side, Pose& out) const {
  out = *rest_;
  for (const BoneTrack& track : clip_->tracks) {
    Transform transform = out.local(track.bone);
    sample_track(track, time, side, transform);
    out.set_local(track.bone, transform);
  }
  if (root_) out.set_local(root_->bone(), root_->pinned(out.local(root_->bone())));
}

}  // namespace gaitkeeper::sim
