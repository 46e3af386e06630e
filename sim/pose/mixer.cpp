#include "sim/pose/mixer.h"

#include <algorithm>
#include <cmath>

#include "sim/clip/curve.h"
#include "sim/pose/baked_clip.h"

namespace gaitkeeper::sim {
namespace {

/// Godot never lets a fading input's weight fall below 1e-5, so its sums miss 1 by a few of those.
constexpr double kNegligibleRestWeight = 5e-5;

}  // namespace

Mixer::Mixer(const Rig& rig, bool poses, Index slot_count, const Kernel& kernel)
    : rig_(&rig),
      kernel_(&kernel),
      poses_(poses && rig.bone_count() > 0),
      curve_count_(rig.curve_count()),
      mesh_space_(rig.catalog().skeleton) {
  results_.push_back(result_at_rest());
  if (!has_work()) return;
  slots_.assign(slot_count, {Inertializer(results_[0].pose, curve_count_)});
  newest_of_clip_.assign(rig.catalog().clips.size(), kNone);
  baked_.resize(poses_ ? rig.catalog().clips.size() : 0);
  full_motion_.assign(results_[0].pose.block_count(), kTranslates | kScales);
}

Mixer::Result Mixer::result_at_rest() const {
  Result result{poses_ ? rig_->rest() : Pose(), std::vector<double>(curve_count_)};
  result.motion.resize(result.pose.block_count());
  return result;
}

void Mixer::run(const PosePlan& plan, double dt) {
  if (!has_work()) return;
  ++runs_;
  sample_count_ = 0;
  const std::span<const PosePlan::Task> tasks = plan.tasks();
  while (results_.size() < tasks.size()) results_.push_back(result_at_rest());
  if (poses_ && plan.mask_count() > 0) convert_masks(plan);

  last_ = std::max(count(tasks) - 1, 0);
  if (tasks.empty()) mix(plan, {}, results_[0]);
  for (Index i = 0; i < count(tasks); ++i) {
    switch (tasks[i].kind) {
      case PosePlan::Kind::Mix:
        mix(plan, plan.proposals_of(tasks[i]), results_[i]);
        break;
      case PosePlan::Kind::Add:
        add(plan, tasks[i], results_[i]);
        break;
      case PosePlan::Kind::MeshBlend:
        blend_in_mesh_space(plan, tasks[i], results_[i]);
        break;
      case PosePlan::Kind::EditCurves:
        edit_curves(plan, tasks[i], results_[i]);
        break;
      case PosePlan::Kind::Inertialize:
        inertialize(plan, tasks[i], dt, results_[i]);
        break;
    }
  }
}

void Mixer::convert_masks(const PosePlan& plan) {
  const Index blocks = rig_->rest().block_count();
  bone_masks_.resize(std::max(count(bone_masks_), plan.mask_count() * blocks));
  for (Index mask = 0; mask < plan.mask_count(); ++mask) {
    const double* weights = plan.mask(mask).data();
    for (Index block = 0; block < blocks; ++block, weights += kLanes) {
      const Index lanes = std::min(kLanes, rig_->bone_count() - block * kLanes);
      std::transform(weights, weights + lanes, bone_masks_[mask * blocks + block].lane,
                     [](double weight) { return static_cast<float>(weight); });
    }
  }
}

const Row* Mixer::bone_mask(Index mask) const {
  return mask == kNone ? nullptr : &bone_masks_[mask * rig_->rest().block_count()];
}

void Mixer::mix(const PosePlan& plan, std::span<const Proposal> proposals, Result& out) {
  collapse(proposals);
  if (curve_count_ > 0) mix_curves(plan, out.curves);
  if (poses_) mix_bones(out);
}

void Mixer::collapse(std::span<const Proposal> proposals) {
  inputs_.clear();
  earlier_of_clip_.clear();
  for (const Proposal& proposal : proposals) {
    // The rest pose takes whatever weight is left over, so proposing it changes nothing.
    if (proposal.weight == 0 || (proposal.clip == kNone && proposal.task == kNone)) continue;
    const Index newest = proposal.clip == kNone ? kNone : newest_of_clip_[proposal.clip];
    Index same = newest;
    while (same != kNone &&
           (inputs_[same].time != proposal.time || inputs_[same].mask != proposal.mask)) {
      same = earlier_of_clip_[same];
    }
    if (same != kNone) {
      inputs_[same].weight += proposal.weight;
      continue;
    }
    if (proposal.clip != kNone) {
      newest_of_clip_[proposal.clip] = count(inputs_);
      ++sample_count_;
    }
    earlier_of_clip_.push_back(newest);
    inputs_.push_back(proposal);
  }
  for (const Proposal& input : inputs_) {
    if (input.clip != kNone) newest_of_clip_[input.clip] = kNone;
  }
}

void Mixer::mix_curves(const PosePlan& plan, std::span<double> out) const {
  std::fill(out.begin(), out.end(), 0.0);
  for (const Proposal& input : inputs_) {
    const std::span<const double> mask = plan.mask(input.mask);
    const auto accumulate = [&](Index curve, double value) {
      out[curve] += value * (input.weight * (mask.empty() ? 1 : mask[rig_->bone_count() + curve]));
    };
    if (input.clip == kNone) {
      for (Index i = 0; i < curve_count_; ++i) accumulate(i, results_[input.task].curves[i]);
      continue;
    }
    for (const ClipCurve& curve : rig_->catalog().clips[input.clip].curves) {
      accumulate(curve.name, sim::sample(curve.keys, input.time));
    }
  }
}

inline Layer Mixer::layer_of(const Proposal& input, Index& unbaked_used) {
  const auto whole = [](const Pose& pose, const std::vector<unsigned char>& motion) {
    return Layer{.from = pose.blocks(), .to = pose.blocks(), .motion = motion.data()};
  };
  if (input.clip == kNone) return whole(results_[input.task].pose, results_[input.task].motion);
  const BakedClip*& baked = baked_[input.clip];
  if (baked == nullptr) baked = &rig_->baked(input.clip);
  const BakedClip& clip = *baked;
  if (clip.has_frames()) return clip.layer_at(input.time);
  if (unbaked_used == count(unbaked_samples_)) unbaked_samples_.emplace_back();
  Pose& sample = unbaked_samples_[unbaked_used++];
  clip.sample(input.time, Side::After, sample);
  return whole(sample, full_motion_);
}

void Mixer::mix_bones(Result& out) {
  if (layers_.size() < inputs_.size()) layers_.resize(inputs_.size());
  Index unbaked_used = 0;
  double total = 0;
  bool convex = true;
  for (Index i = 0; i < count(inputs_); ++i) {
    const Proposal& input = inputs_[i];
    // Field by field: a wide copy of what narrow stores have just written stalls the processor.
    const Layer frames = layer_of(input, unbaked_used);
    layers_[i] = {.from = frames.from,
                  .to = frames.to,
                  .motion = frames.motion,
                  .mask = bone_mask(input.mask),
                  .fraction = frames.fraction,
                  .weight = static_cast<float>(input.weight)};
    total += input.weight;
    convex = convex && input.mask == kNone && input.weight > 0;
  }
  kernel_->mix({.layers = layers_.data(),
                .layer_count = count(inputs_),
                .convex = convex && std::abs(total - 1) < kNegligibleRestWeight,
                .rest = rig_->rest().blocks(),
                .out = out.pose.blocks(),
                .out_motion = out.motion.data(),
                .bone_count = rig_->bone_count()});
}

void Mixer::add(const PosePlan& plan, const PosePlan::Task& task, Result& out) {
  const Result& base = results_[task.input];
  const Result& additive = results_[task.layer];
  const Result* reference = task.reference == kNone ? nullptr : &results_[task.reference];
  const std::span<const double> mask = plan.mask(task.mask);
  for (Index i = 0; i < curve_count_; ++i) {
    const double amount = task.amount * (mask.empty() ? 1 : mask[rig_->bone_count() + i]);
    const double from = reference != nullptr ? reference->curves[i] : 0;
    out.curves[i] = base.curves[i] + (additive.curves[i] - from) * amount;
  }
  if (!poses_) return;
  out.motion = full_motion_;
  const Pose& origin = reference != nullptr ? reference->pose : rig_->rest();
  if (task.space == BoneSpace::Mesh) {
    return mesh_space_.add(base.pose, additive.pose, origin, task.amount, mask, out.pose);
  }
  kernel_->add({.base = base.pose.blocks(),
                .additive = additive.pose.blocks(),
                .mask = bone_mask(task.mask),
                .amount = static_cast<float>(task.amount),
                .rest = origin.blocks(),
                .out = out.pose.blocks(),
                .bone_count = out.pose.bone_count()});
}

void Mixer::blend_in_mesh_space(const PosePlan& plan, const PosePlan::Task& task, Result& out) {
  const Result& base = results_[task.input];
  const Result& layer = results_[task.layer];
  const std::span<const double> mask = plan.mask(task.mask);
  for (Index i = 0; i < curve_count_; ++i) {
    const double share = task.amount * (mask.empty() ? 1 : mask[rig_->bone_count() + i]);
    out.curves[i] = base.curves[i] * (1 - share) + layer.curves[i] * share;
  }
  if (!poses_) return;
  out.motion = full_motion_;
  mesh_space_.blend(base.pose, layer.pose, task.amount, mask, out.pose);
}

void Mixer::edit_curves(const PosePlan& plan, const PosePlan::Task& task, Result& out) const {
  out = results_[task.input];
  for (Index i = 0; i < curve_count_; ++i) {
    const Index channel = rig_->bone_count() + i;
    out.curves[i] =
        out.curves[i] * plan.mask(task.mask)[channel] + plan.mask(task.offsets)[channel];
  }
}

void Mixer::inertialize(const PosePlan& plan, const PosePlan::Task& task, double dt, Result& out) {
  Slot& slot = slots_[task.slot];
  if (task.reset || slot.last_run + 1 < runs_) slot.inertializer.forget();
  slot.last_run = runs_;
  out = results_[task.input];
  if (task.request) {
    slot.inertializer.request(task.request->duration, plan.mask(task.request->time_factors),
                              out.pose, out.curves, task.request->curve_velocity_from_offset);
  }
  slot.inertializer.advance(dt, out.pose, out.curves);
  out.motion = full_motion_;
}

}  // namespace gaitkeeper::sim
