#include "runner/check/findings/solver.h"

#include <algorithm>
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

}  // namespace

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

bool Solver::is_constantly_false(sim::Index term) {
  steps_left_ = kStepsPerQuestion;
  values_.clear();
  return evaluate(term) == Truth::False;
}

std::optional<double> Solver::example(sim::Index operand) const {
  const auto found = values_.find(operand);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

void Solver::gather_unknowns(const std::vector<Demand>& demands) {
  unknowns_.clear();
  std::map<sim::Index, std::set<double>> constants;
  for (const Demand& demand : demands) {
    for (const sim::Index comparison : rules_->comparisons_in(demand.term)) {
      const Term& term = rules_->terms()[comparison];
      if (!constants.contains(term.a)) unknowns_.push_back({term.a, {}});
      constants[term.a].insert(term.constant);
      --steps_left_;
    }
  }
  for (Unknown& unknown : unknowns_) {
    unknown.candidates = candidates_around(constants[unknown.operand],
                                           rules_->operands()[unknown.operand].never_negative);
  }
}

bool Solver::search(const std::vector<Demand>& demands, std::size_t next) {
  bool settled = true;
  for (const Demand& demand : demands) {
    const Truth truth = evaluate(demand.term);
    if (truth == (demand.passes ? Truth::False : Truth::True)) return false;
    settled = settled && truth != Truth::Open;
  }
  if (settled) return true;
  if (steps_left_ <= 0) return false;

  const Unknown& unknown = unknowns_[next];
  for (const double value : unknown.candidates) {
    values_[unknown.operand] = value;
    if (search(demands, next + 1)) return true;
  }
  values_.erase(unknown.operand);
  return false;
}

Solver::Truth Solver::evaluate(sim::Index term) {
  if (--steps_left_ <= 0) return Truth::Open;
  const Term& node = rules_->terms()[term];
  switch (node.kind) {
    case Term::Kind::True:
      return Truth::True;
    case Term::Kind::Not: {
      const Truth inner = evaluate(node.a);
      if (inner == Truth::Open) return inner;
      return inner == Truth::True ? Truth::False : Truth::True;
    }
    case Term::Kind::And:
      return std::min({evaluate(node.a), evaluate(node.b)});
    case Term::Kind::Or:
      return std::max({evaluate(node.a), evaluate(node.b)});
    case Term::Kind::Compare:
      break;
  }
  const std::optional<double> value = example(node.a);
  if (!value) return Truth::Open;
  return (node.passes & Term::outcome(*value, node.constant)) != 0 ? Truth::True : Truth::False;
}

}  // namespace gaitkeeper::runner::findings
