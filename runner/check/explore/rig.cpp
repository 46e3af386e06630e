#include "runner/check/explore/rig.h"

#include <fmt/core.h>

#include <algorithm>

namespace gaitkeeper::runner::explore {
namespace {

std::optional<FindingWatcher> watcher_for(const Ground& ground) {
  if (!ground.goals.findings) return std::nullopt;
  return FindingWatcher(ground.scenario.catalog(), ground.scenario.settings, ground.scenario.rate);
}

bool same_place(const sim::Source& a, const sim::Source& b) {
  return a.line == b.line && a.column == b.column && a.file == b.file;
}

/// A press or a flick, as opposed to a wobble.
bool is_deliberate(const Lever& lever, const sim::Value& from, const sim::Value& to) {
  constexpr double kWidestWobble = 0.1;
  if (lever.ranged == sim::ValueKind::Null || lever.ranged == sim::ValueKind::Integer) return true;
  const bool is_control = lever.kind == LeverKind::Move || lever.kind == LeverKind::Yaw;
  return is_control &&
         sim::length(to.data - from.data) > kWidestWobble * (lever.highest - lever.lowest);
}

}  // namespace

bool Sighting::shows(const Sighting& wanted) const {
  if (quarry != wanted.quarry) return false;
  if (quarry == Quarry::Depth) return index >= wanted.index;
  if (quarry == Quarry::Finding) return same_fault(finding, wanted.finding);
  return machine == wanted.machine && index == wanted.index &&
         same_place(finding.source, wanted.finding.source);
}

Rig::Rig(const Ground& ground)
    : ground_(&ground),
      watcher_(watcher_for(ground)),
      character_(ground.scenario.model->spawn(
          {ground.scenario.rate, ground.scenario.start, watcher_ && watcher_->needs_poses()})),
      checker_(ground.scenario) {
  for (const Lever& lever : ground.levers.all) values_.push_back(lever.command.value);
  mashing_.free_from.resize(values_.size());
}

Rig::Rig(const Rig& other)
    : ground_(other.ground_),
      watcher_(other.watcher_),
      character_(other.character_->clone()),
      checker_(other.checker_),
      values_(other.values_),
      controls_(other.controls_),
      next_tick_(other.next_tick_),
      deepest_(other.deepest_),
      stopped_(other.stopped_),
      mashing_(other.mashing_),
      dialling_(other.dialling_) {}

void Rig::pull(const Action& action) {
  const Lever& lever = ground_->levers.all[action.lever];
  if (is_deliberate(lever, values_[action.lever], action.value) && !action.pinned) {
    // All requests count as one button.
    sim::Ticks& free_from =
        mashing_.free_from[lever.kind == LeverKind::Request ? Levers::kHitch : action.lever];
    if (next_tick_ < free_from)
      mashing_.until = next_tick_ + sim::tick_at(1, ground_->scenario.rate);
    free_from = next_tick_ + sim::tick_at(0.5, ground_->scenario.rate);
  }
  const bool is_dial = lever.kind == LeverKind::Set && lever.ranged != sim::ValueKind::Null &&
                       lever.ranged != sim::ValueKind::Integer;
  // A pop is known one tick after it.
  if (is_dial && next_tick_ > 0) dialling_.until = next_tick_ + 2;
  values_[action.lever] = action.value;
  if (lever.kind == LeverKind::Request) character_->apply(lever.command);
  if (lever.kind == LeverKind::Set)
    character_->apply({sim::Verb::Set, lever.command.target, action.value});
}

const std::vector<Sighting>& Rig::step() {
  controls_ = {sim::Vec2(values_[InputChannel::kMove].data), values_[InputChannel::kYaw].data.x,
               values_[InputChannel::kCrouch].data.x != 0,
               values_[InputChannel::kJump].data.x != 0};
  const sim::Ticks span =
      std::max(static_cast<sim::Ticks>(values_[Levers::kHitch].data.x), sim::Ticks{1});
  values_[InputChannel::kJump] = sim::Value::boolean(false);
  values_[Levers::kHitch] = {};
  next_tick_ += span;
  sightings_.clear();
  try {
    character_->step(controls_, span, nullptr);
    const std::size_t failed = checker_.failures().size();
    checker_.observe(frame(), controls_);
    for (const ExpectationFailure& failure : std::span(checker_.failures()).subspan(failed)) {
      sightings_.push_back({Quarry::Expectation,
                            sim::kNone,
                            failure.expectation,
                            {{},
                             failure.source,
                             fmt::format("expected {}: {}", failure.expected, failure.message),
                             ""}});
    }
    look();
  } catch (const sim::InputError& error) {
    stopped_ = true;
    sightings_.push_back({Quarry::Error,
                          sim::kNone,
                          sim::kNone,
                          {{}, error.source(), error.cause(), error.remedy()}});
  }
  return sightings_;
}

void Rig::look() {
  for (const sim::Remark& remark : frame().remarks) {
    if (remark.type != sim::RemarkType::EdgeTaken || remark.transition == sim::kNone) continue;
    sightings_.push_back({Quarry::Transition, remark.machine, remark.transition, {}});
  }
  if (const int depth = frame().depth(); depth > deepest_) {
    deepest_ = depth;
    sightings_.push_back({Quarry::Depth, sim::kNone, depth, {}});
  }
  if (!watcher_) return;
  const std::size_t known = watcher_->count();
  watcher_->observe(frame(), character_->pose());
  if (watcher_->count() == known) return;
  Findings findings = watcher_->findings();
  remove_allowed(findings, ground_->scenario);
  for (sim::Finding& finding : findings) {
    if (finding.code == sim::FindingCode::Flicker) {
      mashing_.flickered = mashing_.flickered || next_tick_ <= mashing_.until;
      if (mashing_.flickered) continue;
    } else if (finding.code == sim::FindingCode::WeightPop) {
      dialling_.popped = dialling_.popped || next_tick_ <= dialling_.until;
      if (dialling_.popped) continue;
    }
    sightings_.push_back({Quarry::Finding, sim::kNone, sim::kNone, std::move(finding)});
  }
}

std::optional<Witness> replay(const Ground& ground, Actions actions, sim::Ticks ticks,
                              const Sighting& wanted) {
  std::size_t next = 0;
  for (Rig rig(ground); rig.next_tick() < ticks && !rig.stopped();) {
    for (; next < actions.size() && actions[next].at <= rig.next_tick(); ++next)
      rig.pull(actions[next]);
    for (const Sighting& sighting : rig.step()) {
      if (!sighting.shows(wanted)) continue;
      actions.resize(next);
      return Witness{sighting, std::move(actions), rig.next_tick()};
    }
  }
  return std::nullopt;
}

}  // namespace gaitkeeper::runner::explore
