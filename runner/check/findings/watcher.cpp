#include "runner/check/findings/watcher.h"

#include <algorithm>

namespace gaitkeeper::runner {
namespace {

constexpr int kDefaultDepthBudget = 3;

}  // namespace

FindingWatcher::FindingWatcher(const sim::Catalog& catalog, const Settings& settings, double rate)
    : notifies_(catalog),
      machines_(catalog, settings.budget.depth ? settings.budget.depth->most : kDefaultDepthBudget,
                rate),
      weights_(catalog),
      unfed_(catalog),
      tick_seconds_(1 / rate) {
  for (const Foot& foot : settings.feet) feet_.emplace_back(catalog, foot);
}

void FindingWatcher::observe(const sim::Frame& frame, const sim::Pose* pose) {
  const sim::Ticks span = std::max<sim::Ticks>(frame.tick - last_tick_, 1);
  last_tick_ = frame.tick;
  notifies_.observe(frame, static_cast<double>(span) * tick_seconds_, log_);
  machines_.observe(frame, log_);
  weights_.observe(frame, span, log_);
  unfed_.observe(frame);
  if (pose == nullptr) return;
  for (findings::FootWatch& foot : feet_) foot.observe(frame, *pose, log_);
}

Findings FindingWatcher::findings() const {
  findings::Log log = log_;
  notifies_.finish(log);
  Findings all = log.findings();
  unfed_.finish(all);
  return all;
}

}  // namespace gaitkeeper::runner
