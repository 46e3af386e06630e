#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/base/index.h"

namespace gaitkeeper::sim {

/// One input of a mix: a clip at a time, an earlier task's result, or with neither the rest pose.
struct Proposal {
  Index clip{kNone};
  Index task{kNone};
  double time{};     ///< Clamped to the clip's keys; the player has already wrapped it.
  double weight{1};  ///< May be negative or above 1.
  Index mask{kNone};
};

struct InertialRequest {
  double duration{};
  /// A mask: each channel's share of the duration, from 0 to 1.
  Index time_factors{kNone};
  bool curve_velocity_from_offset{};
};

/// Whether a bone's rotation is taken relative to its parent, or to the whole skeleton.
enum class BoneSpace : std::uint8_t { Local, Mesh };

/// What one tick asks of the mixer. Each task returns its id, and may read earlier ones; the last
/// task gives the result, and an empty plan the rest pose.
///
/// A channel is a bone or a curve, bones first. A mask is a weight for each channel, and `kNone`
/// is all ones. A curve's rest value is 0, which is also its value in a clip that lacks it.
class PosePlan {
 public:
  enum class Kind : std::uint8_t { Mix, Add, MeshBlend, EditCurves, Inertialize };

  struct Task {
    Kind kind{};
    Index first_proposal{};
    Index proposal_count{};
    Index input{kNone};
    Index layer{kNone};  ///< What is added to `input`, or blended over it.
    Index reference{kNone};
    BoneSpace space{};
    double amount{};
    Index mask{kNone};
    Index offsets{kNone};
    Index slot{kNone};
    std::optional<InertialRequest> request;
    bool reset{};
  };

  struct NewMask {
    Index id{kNone};
    std::span<double> weights;  ///< Starts as all ones, and stays valid until `clear`.
  };

  PosePlan() = default;
  explicit PosePlan(Index channel_count) : channel_count_(channel_count) {}

  /// Keeps the memory, so that a steady tick allocates nothing.
  void clear() {
    tasks_.clear();
    proposals_.clear();
    mask_count_ = 0;
  }

  [[nodiscard]] NewMask add_mask() {
    if (mask_count_ == count(masks_)) masks_.emplace_back();
    masks_[mask_count_].assign(channel_count_, 1.0);
    const Index id = mask_count_++;
    return {id, masks_[id]};
  }

  /// For each channel, Σ w·sample + (1 − Σ w)·rest, where w is weight × mask. Rotations are summed
  /// in one hemisphere and normalised. Proposals that differ only in weight are sampled once, and
  /// those without weight never.
  Index mix(std::span<const Proposal> proposals) {
    tasks_.push_back({.first_proposal = count(proposals_), .proposal_count = count(proposals)});
    proposals_.insert(proposals_.end(), proposals.begin(), proposals.end());
    return count(tasks_) - 1;
  }

  /// `base`, plus amount × mask of the way from `reference`, or the rest pose, to `additive`.
  Index add(Index base, Index additive, double amount, Index mask = kNone, Index reference = kNone,
            BoneSpace space = BoneSpace::Local) {
    tasks_.push_back({.kind = Kind::Add,
                      .input = base,
                      .layer = additive,
                      .reference = reference,
                      .space = space,
                      .amount = amount,
                      .mask = mask});
    return count(tasks_) - 1;
  }

  /// Amount × mask of the way from `base` to `layer`, with rotations blended in mesh space.
  Index blend_in_mesh_space(Index base, Index layer, double amount, Index mask) {
    tasks_.push_back(
        {.kind = Kind::MeshBlend, .input = base, .layer = layer, .amount = amount, .mask = mask});
    return count(tasks_) - 1;
  }

  /// `input`, with each curve multiplied by its entry in one mask, plus its entry in another.
  Index edit_curves(Index input, Index factors, Index offsets) {
    tasks_.push_back(
        {.kind = Kind::EditCurves, .input = input, .mask = factors, .offsets = offsets});
    return count(tasks_) - 1;
  }

  /// `input`, plus what remains of the jumps that requests have smoothed. Plan it once in every
  /// tick in which its node runs: a slot that misses a tick forgets its history, as with `reset`,
  /// and a request without history is dropped.
  Index inertialize(Index input, Index slot, std::optional<InertialRequest> request = {},
                    bool reset = false) {
    tasks_.push_back({.kind = Kind::Inertialize,
                      .input = input,
                      .slot = slot,
                      .request = request,
                      .reset = reset});
    return count(tasks_) - 1;
  }

  [[nodiscard]] std::span<const Task> tasks() const { return tasks_; }
  [[nodiscard]] std::span<const Proposal> proposals_of(const Task& task) const {
    return std::span(proposals_).subspan(task.first_proposal, task.proposal_count);
  }
  [[nodiscard]] Index mask_count() const { return mask_count_; }
  /// Empty for `kNone`.
  [[nodiscard]] std::span<const double> mask(Index id) const {
    return id == kNone ? std::span<const double>() : masks_[id];
  }

 private:
  Index channel_count_{};
  std::vector<Task> tasks_;
  std::vector<Proposal> proposals_;
  std::vector<std::vector<double>> masks_;
  Index mask_count_{};
};

}  // namespace gaitkeeper::sim
