#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/pose/dispatch.h"
#include "sim/pose/inertializer.h"
#include "sim/pose/mesh_space.h"
#include "sim/pose/plan.h"
#include "sim/pose/pose.h"
#include "sim/pose/rig.h"

namespace gaitkeeper::sim {

/// The one place that samples clips. Copy it to snapshot it.
class Mixer {
 public:
  /// The rig must outlive the mixer. Plans may use inertialization slots below `slot_count`.
  Mixer(const Rig& rig, bool poses, Index slot_count = 0, const Kernel& kernel = default_kernel());

  /// False with neither poses nor curves: a tick may then skip planning altogether.
  [[nodiscard]] bool has_work() const { return poses_ || curve_count_ > 0; }
  /// Evaluates the curves, and the bones if poses are on. The curves do not depend on that.
  void run(const PosePlan& plan, double dt);

  /// One for each in the catalog; zeros before the first run. Valid until the next run.
  [[nodiscard]] std::span<const double> curves() const { return results_[last_].curves; }
  /// Null without poses or without a skeleton. Valid until the next run.
  [[nodiscard]] const Pose* pose() const { return poses_ ? &results_[last_].pose : nullptr; }
  /// How many clip samples the last run needed, after collapsing.
  [[nodiscard]] Index sample_count() const { return sample_count_; }

 private:
  struct Result {
    Pose pose;
    std::vector<double> curves;
    std::vector<unsigned char> motion;  ///< As a layer's.
  };
  struct Slot {
    Inertializer inertializer;
    std::int64_t last_run{};
  };

  [[nodiscard]] Result result_at_rest() const;
  void convert_masks(const PosePlan& plan);
  void mix(const PosePlan& plan, std::span<const Proposal> proposals, Result& out);
  void collapse(std::span<const Proposal> proposals);
  void mix_curves(const PosePlan& plan, std::span<double> out) const;
  void mix_bones(Result& out);
  [[nodiscard]] Layer layer_of(const Proposal& input, Index& unbaked_used);
  void add(const PosePlan& plan, const PosePlan::Task& task, Result& out);
  void blend_in_mesh_space(const PosePlan& plan, const PosePlan::Task& task, Result& out);
  void edit_curves(const PosePlan& plan, const PosePlan::Task& task, Result& out) const;
  void inertialize(const PosePlan& plan, const PosePlan::Task& task, double dt, Result& out);
  [[nodiscard]] const Row* bone_mask(Index mask) const;

  const Rig* rig_;
  const Kernel* kernel_;
  bool poses_;
  Index curve_count_;
  std::vector<Slot> slots_;
  std::int64_t runs_{};
  std::vector<Result> results_;  ///< One for each task.
  Index last_{};
  Index sample_count_{};

  // Scratch space, which means nothing between runs.
  std::vector<Proposal> inputs_;
  std::vector<Index> newest_of_clip_;  ///< With `earlier_of_clip_`, lists each clip's inputs.
  std::vector<Index> earlier_of_clip_;
  std::vector<const BakedClip*> baked_;  ///< Those that the rig has been asked for.
  std::vector<Layer> layers_;
  std::vector<Row> bone_masks_;
  std::vector<unsigned char> full_motion_;
  std::vector<Pose> unbaked_samples_;
  MeshSpace mesh_space_;
};

}  // namespace gaitkeeper::sim
