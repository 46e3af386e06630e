#include "runner/check/expect/checker.h"

#include <fmt/core.h>

#include <algorithm>

#include "runner/check/expect/checks.h"

namespace gaitkeeper::runner {
namespace {

expect::Check check_for(const Expectation& expectation) {
  switch (expectation.kind) {
    case ExpectationKind::At:
    case ExpectationKind::Always:
    case ExpectationKind::Never:
      return expect::TickCheck(expectation);
    case ExpectationKind::After:
      return expect::AfterCheck(expectation);
    case ExpectationKind::Sequence:
      return expect::SequenceCheck();
    case ExpectationKind::Notify:
      return expect::NotifyCheck();
    case ExpectationKind::MinStay:
      return expect::StayCheck();
    case ExpectationKind::SameAtEveryRate:
      break;
  }
  return expect::NoCheck();
}

}  // namespace

std::string to_string(const ExpectationFailure& failure) {
  return fmt::format("{}: expected {}: {}{}", to_string(failure.source), failure.expected,
                     failure.message, failure.variant.empty() ? "" : " [" + failure.variant + "]");
}

class ExpectationChecker::Progress {
 public:
  explicit Progress(const Scenario& scenario) : scenario_(&scenario) {
    for (const Expectation& expectation : scenario.expectations)
      checks_.push_back(check_for(expectation));
    if (const auto& depth = scenario.settings.budget.depth) depth_ = &*depth;
    if (const auto& clips = scenario.settings.budget.active_clips) active_clips_ = &*clips;
  }

  void observe(const sim::Frame& frame, const sim::Controls& controls) {
    for (sim::Index i = 0; i < sim::count(checks_); ++i) {
      const expect::Step step{*scenario_, scenario_->expectations[i], frame, controls, next_tick_};
      if (expect::Complaint complaint =
              std::visit([&](auto& check) { return check.observe(step); }, checks_[i])) {
        failures_.push_back(failure_of(i, std::move(*complaint)));
        stamp(frame);
        checks_[i] = expect::NoCheck();
      }
    }
    if (depth_ != nullptr) spend(depth_, "depth", frame.depth(), frame);
    if (active_clips_ != nullptr)
      spend(active_clips_, "active_clips", sim::count(frame.clips), frame);
    next_tick_ = frame.tick + 1;
  }

  [[nodiscard]] const std::vector<ExpectationFailure>& failures() const { return failures_; }

  [[nodiscard]] std::vector<ExpectationFailure> finish() const {
    std::vector<ExpectationFailure> all;
    for (const sim::Source& source : scenario_->out_of_reach) {
      all.push_back({source, "this entry to be played",
                     "at this rate it lies past the end; write its time in seconds",
                     scenario_->variant.label});
    }
    all.insert(all.end(), failures_.begin(), failures_.end());
    for (sim::Index i = 0; i < sim::count(checks_); ++i) {
      const auto conclude = [&](const auto& check) -> expect::Complaint {
        if constexpr (requires { &std::decay_t<decltype(check)>::finish; }) {
          return check.finish(*scenario_, scenario_->expectations[i]);
        } else {
          return std::nullopt;
        }
      };
      if (expect::Complaint complaint = std::visit(conclude, checks_[i]))
        all.push_back(failure_of(i, std::move(*complaint)));
    }
    return all;
  }

 private:
  [[nodiscard]] ExpectationFailure failure_of(sim::Index index, std::string message) const {
    const Expectation& expectation = scenario_->expectations[index];
    return {expectation.source,
            expectation.text,
            std::move(message),
            scenario_->variant.label,
            -1,
            -1,
            index};
  }

  void stamp(const sim::Frame& frame) {
    failures_.back().tick = frame.tick;
    failures_.back().time = frame.time;
  }

  void spend(const Limit*& limit, std::string_view name, int used, const sim::Frame& frame) {
    if (used <= limit->most) return;
    failures_.push_back(
        {limit->source, fmt::format("{} within its budget of {}", name, limit->most),
         fmt::format("it is {} at {}", used, expect::moment(frame.tick, scenario_->rate)),
         scenario_->variant.label});
    stamp(frame);
    limit = nullptr;
  }

  const Scenario* scenario_;
  std::vector<expect::Check> checks_;
  const Limit* depth_{};  ///< Null without a budget, and once it is broken.
  const Limit* active_clips_{};
  sim::Ticks next_tick_{};
  std::vector<ExpectationFailure> failures_;
};

ExpectationChecker::ExpectationChecker(const Scenario& scenario)
    : progress_(std::make_unique<Progress>(scenario)) {}

ExpectationChecker::ExpectationChecker(const ExpectationChecker& other)
    : progress_(std::make_unique<Progress>(*other.progress_)) {}

ExpectationChecker& ExpectationChecker::operator=(const ExpectationChecker& other) {
  if (this != &other) *progress_ = *other.progress_;
  return *this;
}

ExpectationChecker::~ExpectationChecker() = default;

void ExpectationChecker::observe(const sim::Frame& frame, const sim::Controls& controls) {
  progress_->observe(frame, controls);
}

const std::vector<ExpectationFailure>& ExpectationChecker::failures() const {
  return progress_->failures();
}

std::vector<ExpectationFailure> ExpectationChecker::finish() const { return progress_->finish(); }

}  // namespace gaitkeeper::runner
