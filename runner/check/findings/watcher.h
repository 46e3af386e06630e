#pragma once

#include <cstddef>
#include <memory>

#include "runner/check/findings/findings.h"
#include "sim/model/model.h"

namespace gaitkeeper::runner {

/// Finds what only a run shows, one frame at a time and in bounded memory. Copy it to snapshot it.
/// The catalog must outlive it.
class FindingWatcher {
 public:
  /// The settings are a scenario's, with their names resolved.
  FindingWatcher(const sim::Catalog& catalog, const Settings& settings, double rate);
  FindingWatcher(const FindingWatcher& other);
  FindingWatcher& operator=(const FindingWatcher& other);
  ~FindingWatcher();

  /// Whether the character must be spawned with poses: only when the settings name `feet`.
  [[nodiscard]] bool needs_poses() const;

  /// Call it after every step, with `Character::frame()` and `Character::pose()`.
  void observe(const sim::Frame& frame, const sim::Pose* pose);

  /// How many findings are certain so far. It only grows, and costs nothing to ask.
  [[nodiscard]] std::size_t count() const;
  /// As if the run ended here, in order of time, before `allow`. A recurring fault is one finding.
  [[nodiscard]] Findings findings() const;

 private:
  struct Watches;
  std::unique_ptr<Watches> watches_;
};

}  // namespace gaitkeeper::runner
