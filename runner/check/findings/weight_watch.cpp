#include "runner/check/findings/weight_watch.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "runner/check/findings/wording.h"

namespace gaitkeeper::runner::findings {
namespace {

constexpr double kSmallestPop = 0.15;
/// How many times its neighbours a change must be. A fade's own steps are more alike than this.
constexpr double kPopContrast = 2.5;

bool stands_out(double change, double neighbour) {
  return change - neighbour >= kSmallestPop && change >= kPopContrast * neighbour;
}

/// Plain and masked, over all its players.
std::pair<double, double> total_weights(const std::vector<sim::ClipFrame>& clips, sim::Index clip) {
  std::pair<double, double> total{0, 0};
  for (const sim::ClipFrame& entry : clips) {
    if (entry.clip != clip) continue;
    total.first += entry.weight;
    total.second += entry.masked_weight;
  }
  return total;
}

double weight_of_state(std::span<const sim::StateWeight> weights, sim::Index state) {
  for (const sim::StateWeight& entry : weights) {
    if (entry.state == state) return entry.weight;
  }
  return 0;
}

bool has_cut(const sim::Frame& frame) {
  return std::any_of(frame.remarks.begin(), frame.remarks.end(),
                     [](const sim::Remark& remark) { return remark.type == sim::RemarkType::Cut; });
}

}  // namespace

WeightWatch::WeightWatch(const sim::Catalog& catalog) : catalog_(&catalog) {
  for (sim::Index i = 0; i < sim::count(catalog.variables); ++i) {
    const sim::VariableInfo& variable = catalog.variables[i];
    const sim::Value& initial = variable.initial;
    if (variable.role == sim::VariableRole::Status) statuses_.push_back({i, initial});
    if (variable.role == sim::VariableRole::TimeScale || variable.clears_itself()) continue;
    if (variable.settable && (initial.is_number() || initial.is_vector())) {
      amounts_.push_back({i, initial.data, initial.data});
    }
  }
}

void WeightWatch::observe(const sim::Frame& frame, sim::Ticks span, Log& log) {
  const Jump jump = largest_change(frame);
  const double change = jump.size() / static_cast<double>(span);
  if (suspect_) {
    // The steps of a short fade are large too, but a fade does not turn back after one of them.
    const bool pops = turns_back(*suspect_, frame)
                          ? suspect_->size() - change >= kSmallestPop
                          : suspect_->sudden && stands_out(suspect_->size(), change);
    if (pops) report(*suspect_, log);
  }
  suspect_.reset();

  // With nothing playing before or after there is no pose to pop from or to. What a machine's own
  // fade explains is as authored, however sharp its curve.
  if (span == 1 && change - last_change_ >= kSmallestPop && !clips_.empty() &&
      !frame.clips.empty() && !has_cut(frame) && !amount_jumped(frame) &&
      change - change_of_states(frame) >= kSmallestPop) {
    suspect_ = jump;
    suspect_->sudden = stands_out(change, last_change_);
    suspect_->culprit = likely_culprit(frame);
  }
  last_change_ = change;
  remember(frame);
}

bool WeightWatch::turns_back(const Jump& jump, const sim::Frame& frame) {
  const auto [plain, masked] = total_weights(frame.clips, jump.clip);
  return ((jump.masked ? masked : plain) - jump.to) * (jump.to - jump.from) < 0;
}

/// The node that has just switched, or else the only OneShot that is playing.
sim::Index WeightWatch::likely_culprit(const sim::Frame& frame) const {
  sim::Index playing = sim::kNone;
  int shots = 0;
  for (const Status& status : statuses_) {
    if (frame.variables[status.variable] != status.value) return status.variable;
    if (status.value != sim::Value::boolean(true)) continue;
    playing = status.variable;
    ++shots;
  }
  return shots == 1 ? playing : sim::kNone;
}

WeightWatch::Jump WeightWatch::largest_change(const sim::Frame& frame) const {
  Jump largest{sim::kNone, 0, 0, frame.time};
  const auto same_weights = [](const sim::ClipFrame& a, const sim::ClipFrame& b) {
    return a.clip == b.clip && a.weight == b.weight && a.masked_weight == b.masked_weight;
  };
  if (std::equal(clips_.begin(), clips_.end(), frame.clips.begin(), frame.clips.end(),
                 same_weights)) {
    return largest;
  }
  for (const std::vector<sim::ClipFrame>* clips : {&clips_, &frame.clips}) {
    for (const sim::ClipFrame& entry : *clips) {
      const auto before = total_weights(clips_, entry.clip);
      const auto now = total_weights(frame.clips, entry.clip);
      for (const Jump& jump : {Jump{entry.clip, before.first, now.first, frame.time},
                               Jump{entry.clip, before.second, now.second, frame.time, true}}) {
        if (jump.size() > largest.size()) largest = jump;
      }
    }
  }
  return largest;
}

double WeightWatch::change_of_states(const sim::Frame& frame) const {
  double total = 0;
  for (sim::Index machine = 0; machine < sim::count(machines_); ++machine) {
    const auto before =
        std::span(state_weights_)
            .subspan(machines_[machine].first_weight, machines_[machine].weight_count);
    const auto now = frame.weights_of(machine);
    if (before.empty() || now.empty()) continue;
    // Both sum to 1, so what some states lost is what the others gained.
    for (const sim::StateWeight& entry : before) {
      total += std::max(0.0, entry.weight - weight_of_state(now, entry.state));
    }
  }
  return total;
}

/// A scenario that steps a blend parameter has asked for the jump.
bool WeightWatch::amount_jumped(const sim::Frame& frame) const {
  return std::any_of(amounts_.begin(), amounts_.end(), [&](const Amount& amount) {
    return sim::length(frame.variables[amount.variable].data - amount.value) >
           kPopContrast * sim::length(amount.value - amount.earlier);
  });
}

void WeightWatch::remember(const sim::Frame& frame) {
  clips_ = frame.clips;
  machines_ = frame.machines;
  state_weights_ = frame.state_weights;
  for (Status& status : statuses_) status.value = frame.variables[status.variable];
  for (Amount& amount : amounts_) {
    amount.earlier = amount.value;
    amount.value = frame.variables[amount.variable].data;
  }
}

void WeightWatch::report(const Jump& jump, Log& log) const {
  log.note({sim::FindingCode::WeightPop, {jump.clip}}, jump.time, [&] {
    const sim::Clip& clip = catalog_->clips[jump.clip];
    sim::Finding finding{sim::FindingCode::WeightPop, place_of(clip.source, *catalog_),
                         fmt::format("the weight of '{}' jumps: from {:.2f} to {:.2f} in one tick",
                                     clip.name, jump.from, jump.to),
                         "Smooth the value that drives this blend, or give the switch a fade."};
    if (statuses_.empty()) return finding;

    finding.source = catalog_->source;
    finding.remedy =
        "A Transition or OneShot node jumps when it gets a request in mid-fade, and a OneShot when "
        "its clip is shorter than its fades. Wait for the fade, shorten it, or use a state "
        "machine.";
    if (jump.culprit != sim::kNone) {
      const sim::VariableInfo& shown = catalog_->variables[jump.culprit];
      finding.source = place_of(shown.source, *catalog_);
      finding.message += ", in " + shown.node;
    }
    return finding;
  });
}

}  // namespace gaitkeeper::runner::findings
