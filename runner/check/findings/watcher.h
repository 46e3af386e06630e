#pragma once

#include <cstddef>
#include <vector>

#include "runner/check/findings/foot_watch.h"
#include "runner/check/findings/machine_watch.h"
#include "runner/check/findings/notify_watch.h"
#include "runner/check/findings/unfed_watch.h"
#include "runner/check/findings/weight_watch.h"

namespace gaitkeeper::runner {

/// Finds what only a run shows, one frame at a time and in bounded memory. Copy it to snapshot it.
/// The catalog must outlive it.
class FindingWatcher {
 public:
  /// The settings are a scenario's, with their names resolved.
  FindingWatcher(const sim::Catalog& catalog, const Settings& settings, double rate);

  /// Whether the character must be spawned with poses: only when the settings name `feet`.
  [[nodiscard]] bool needs_poses() const { return !feet_.empty(); }

  /// Call it after every step, with `Character::frame()` and `Character::pose()`.
  void observe(const sim::Frame& frame, const sim::Pose* pose);

  /// How many findings are certain so far. It only grows, and costs nothing to ask.
  [[nodiscard]] std::size_t count() const { return log_.size(); }
  /// As if the run ended here, in order of time, before `allow`. A recurring fault is one finding.
  [[nodiscard]] Findings findings() const;

 private:
  findings::NotifyWatch notifies_;
  findings::MachineWatch machines_;
  findings::WeightWatch weights_;
  findings::UnfedWatch unfed_;
  std::vector<findings::FootWatch> feet_;
  findings::Log log_;
  double tick_seconds_;
  sim::Ticks last_tick_{-1};
};

}  // namespace gaitkeeper::runner
