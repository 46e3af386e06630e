#include "runner/check/findings/solver.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace gaitkeeper::runner::findings {
namespace {

/// This also bounds the recursion.
constexpr std::int64_t kStepsPerQuestion = 10'000;

/// Each constant, and a value from each stretch between and beyond them: no other value can make a
/// comparison come out differently.
std::vector<double> candidates_around(std::set<double> constants, bool never_negative) {
  if (never_negative) constants.insert(0);
  std::vector<double> values;
  for (const double constant : constants) {
    values.push_back(values.empty() ? constant - std::max(1.0, std::abs(constant) / 1024)
                                    : values.back() / 2 + constant / 2);
    values.push_back(constant);
  }
  values.push_back(values.back() + std::max(1.0, std::abs(values.back()) / 1024));
  if (never_negative) std::erase_if(values, [](double value) { return value < 0; });
  return values;
}

double bound_of(const sim::Rules& rules, sim::Index comparison) {
  const bool is_difference = tested_by(rules, comparison).second != sim::kNone;
  return is_difference ? 0 : rules[rules[comparison].operands[1]].value.data.x;
}

}  // namespace

Tested tested_by(const sim::Rules& rules, sim::Index comparison) {
  const std::vector<sim::Index>& sides = rules[comparison].operands;
  const sim::Value& bound = rules[sides[1]].value;
  const bool is_scalar = bound.kind != sim::ValueKind::Null && !bound.is_vector();
  return {sides[0], is_scalar ? sim::kNone : sides[1]};
}

Solver::Answer Solver::solve(const std::vector<Demand>& demands) {
  if (exhausted()) return Answer::Unknown;
  steps_left_ = kStepsPerQuestion;
  gather_unknowns(demands);
  values_.clear();
  const bool found = search(demands, 0);
  total_steps_left_ -= kStepsPerQuestion - steps_left_;
  if (found) return Answer::Possible;
  return steps_left_ > 0 ? Answer::Impossible : Answer::Unknown;
}

bool Solver::is_constantly_false(sim::Index rule) {
  steps_left_ = kStepsPerQuestion;
  values_.clear();
  return evaluate(rule) == Truth::False;
}

std::optional<double> Solver::example(const Tested& tested) const {
  const auto found = values_.find(tested);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

void Solver::gather_unknowns(const std::vector<Demand>& demands) {
  unknowns_.clear();
  std::map<Tested, std::set<double>> constants;
  for (const Demand& demand : demands) {
    for (const sim::RuleTerm& term : rules_->terms_of(demand.rule)) {
      const Tested tested = tested_by(*rules_, term.comparison);
      if (!constants.contains(tested)) unknowns_.push_back({tested, {}});
      constants[tested].insert(bound_of(*rules_, term.comparison));
      --steps_left_;
    }
  }
  for (auto& [tested, candidates] : unknowns_) {
    candidates = candidates_around(
        constants[tested], tested.second == sim::kNone && (*rules_)[tested.first].never_negative);
  }
}

bool Solver::search(const std::vector<Demand>& demands, std::size_t next) {
  bool settled = true;
  for (const Demand& demand : demands) {
    const Truth truth = evaluate(demand.rule);
    if (truth == (demand.passes ? Truth::False : Truth::True)) return false;
    settled = settled && truth != Truth::Open;
  }
  if (settled) return true;
  if (steps_left_ <= 0) return false;

  const Unknown& unknown = unknowns_[next];
  for (const double value : unknown.candidates) {
    values_[unknown.tested] = value;
    if (search(demands, next + 1)) return true;
  }
  values_.erase(unknown.tested);
  return false;
}

Solver::Truth Solver::evaluate(sim::Index rule) {
  if (--steps_left_ <= 0) return Truth::Open;
  using enum sim::RuleNode::Kind;
  const sim::RuleNode& node = (*rules_)[rule];
  const auto truth = [](bool holds) { return holds ? Truth::True : Truth::False; };
  if (node.kind == Constant) return truth(rule == sim::Rules::kTrue);
  if (node.kind == Compare) {
    const std::optional<double> value = example(tested_by(*rules_, rule));
    if (!value) return Truth::Open;
    return truth(node.holds(sim::Vec3(*value), sim::Vec3(bound_of(*rules_, rule))));
  }
  Truth all = truth(node.kind == And);
  for (const sim::Index operand : node.operands) {
    const Truth one = evaluate(operand);
    all = node.kind == And ? std::min(all, one) : std::max(all, one);
  }
  return node.kind == Not && all != Truth::Open ? truth(all == Truth::False) : all;
}

}  // namespace gaitkeeper::runner::findings
