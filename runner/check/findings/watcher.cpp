#include "runner/check/findings/watcher.h"

#include <algorithm>

#include "runner/check/findings/foot_watch.h"
#include "runner/check/findings/log.h"
#include "runner/check/findings/machine_watch.h"
#include "runner/check/findings/notify_watch.h"
#include "runner/check/findings/unfed_watch.h"
#include "runner/check/findings/weight_watch.h"
#include "runner/scenario/settings.h"

namespace gaitkeeper::runner {
namespace {

constexpr int kDefaultDepthBudget = 3;

}  // namespace

struct FindingWatcher::Watches {
  findings::NotifyWatch notifies;
  findings::MachineWatch machines;
  findings::WeightWatch weights;
  findings::UnfedWatch unfed;
  double tick_seconds{};
  std::vector<findings::FootWatch> feet;
  findings::Log log;
  sim::Ticks last_tick{-1};
};

FindingWatcher::FindingWatcher(const sim::Catalog& catalog, const Settings& settings, double rate) {
  const int depth = settings.budget.depth ? settings.budget.depth->most : kDefaultDepthBudget;
  watches_ = std::make_unique<Watches>(
      Watches{findings::NotifyWatch(catalog), findings::MachineWatch(catalog, depth, rate),
              findings::WeightWatch(catalog), findings::UnfedWatch(catalog), 1 / rate});
  for (const Foot& foot : settings.feet) watches_->feet.emplace_back(catalog, foot);
}

FindingWatcher::FindingWatcher(const FindingWatcher& other)
    : watches_(std::make_unique<Watches>(*other.watches_)) {}

FindingWatcher& FindingWatcher::operator=(const FindingWatcher& other) {
  if (this != &other) *watches_ = *other.watches_;
  return *this;
}

FindingWatcher::~FindingWatcher() = default;

bool FindingWatcher::needs_poses() const { return !watches_->feet.empty(); }

void FindingWatcher::observe(const sim::Frame& frame, const sim::Pose* pose) {
  Watches& all = *watches_;
  const sim::Ticks span = std::max<sim::Ticks>(frame.tick - all.last_tick, 1);
  all.last_tick = frame.tick;
  all.notifies.observe(frame, static_cast<double>(span) * all.tick_seconds, all.log);
  all.machines.observe(frame, all.log);
  all.weights.observe(frame, span, all.log);
  all.unfed.observe(frame);
  if (pose == nullptr) return;
  for (findings::FootWatch& foot : all.feet) foot.observe(frame, *pose, all.log);
}

std::size_t FindingWatcher::count() const { return watches_->log.size(); }

Findings FindingWatcher::findings() const {
  findings::Log log = watches_->log;
  watches_->notifies.finish(log);
  Findings all = log.findings();
  watches_->unfed.finish(all);
  return all;
}

}  // namespace gaitkeeper::runner
