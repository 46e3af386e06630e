#include "runner/scenario/starter/guesses.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runner/load/yaml/write.h"
#include "runner/scenario/input_use.h"

namespace gaitkeeper::runner {
namespace {

using sim::Value;
using sim::ValueKind;

/// What a script's input is likely to be while the character stands still.
struct Resting {
  /// Positive for a flag such as being on the floor: it leads back to a machine's first state, and
  /// without it that state is left at once.
  int votes_for_true{};
  const sim::RuleNode* start{};  ///< What it must equal for a machine to start at all.
};

std::vector<Resting> resting_hints(const sim::Catalog& catalog) {
  std::vector<Resting> hints(catalog.variables.size());
  for (const sim::MachineInfo& machine : catalog.machines) {
    const auto start =
        std::ranges::find(machine.transitions, machine.entry, &sim::TransitionInfo::from);
    if (start == machine.transitions.end()) continue;
    const sim::Index first = machine.states[start->from].junction ? start->to : start->from;
    for (const sim::TransitionInfo& edge : machine.transitions) {
      const std::vector<sim::RuleTerm> terms = catalog.rules.terms_of(edge.condition);
      if (edge.to != first && (edge.from != first || terms.size() > 1)) continue;
      for (const sim::RuleTerm& term : terms) {
        const sim::RuleNode& test = catalog.rules[term.comparison];
        const sim::RuleNode& tested = catalog.rules[test.operands[0]];
        if (tested.kind != sim::RuleNode::Kind::Variable) continue;
        hints[tested.index].votes_for_true += term.wanted == (edge.to == first) ? 1 : -1;
        const bool starts = &edge == &*start && edge.to == first && term.wanted;
        if (starts && test.passes == sim::RuleNode::kEqual)
          hints[tested.index].start = &catalog.rules[test.operands[1]];
      }
    }
  }
  return hints;
}

/// A number from each stretch between the thresholds, but the one that `rest` is in.
std::vector<double> numbers_between(const std::set<double>& thresholds, double rest) {
  std::vector<double> numbers;
  for (auto low = thresholds.begin(); low != thresholds.end(); ++low) {
    const auto high = std::next(low);
    if (high == thresholds.end()) {
      if (rest <= *low) numbers.push_back(std::floor(*low) + 1);
    } else if (rest <= *low || rest >= *high) {
      numbers.push_back(*low / 2 + *high / 2);
    }
  }
  if (!thresholds.empty() && rest >= *thresholds.begin()) {
    numbers.push_back(std::ceil(*thresholds.begin()) - 1);
  }
  return numbers;
}

std::string yaml_of(const Value& value) {
  const sim::Vec3& data = value.data;
  if (value.kind == ValueKind::Vector3)
    return fmt::format("[{:.7g}, {:.7g}, {:.7g}]", data.x, data.y, data.z);
  if (value.kind == ValueKind::Vector2) return fmt::format("[{:.7g}, {:.7g}]", data.x, data.y);
  // Godot's `in` tells 1 from 1.0.
  const bool whole = value.kind == ValueKind::Number && data.x == std::floor(data.x);
  return whole ? fmt::format("{:.1f}", data.x) : sim::to_string(value, {});
}

std::vector<std::string> other_values(const sim::VariableInfo& variable, const InputUse& use,
                                      const Value& rest) {
  if (rest.kind == ValueKind::Bool) return {rest.data.x == 0 ? "true" : "false"};
  std::vector<std::string> others;
  if (rest.kind == ValueKind::Text) {
    std::vector<std::string> texts = variable.choices;
    if (texts.empty()) texts.assign(use.strings.begin(), use.strings.end());
    for (const std::string& text : texts) {
      if (Value::text(text) != rest) others.push_back(yaml::to_scalar(text));
    }
    return others;
  }
  for (const Value& value : use.values) {
    if (value.data != rest.data) others.push_back(yaml_of(value));
  }
  for (const double number : numbers_between(use.thresholds, rest.data.x)) {
    const sim::Vec3 data(number, number, rest.kind == ValueKind::Vector3 ? number : 0);
    others.push_back(rest.is_vector() ? yaml_of({rest.kind, data}) : fmt::format("{:.9g}", number));
  }
  // A space may have dozens of points, and `explore` is the tool to visit them all.
  if (rest.is_vector() && others.size() > 2) others.resize(2);
  if (!others.empty()) return others;
  if (rest.is_vector()) return {rest.kind == ValueKind::Vector2 ? "[0, 1]" : "[0, 0, 1]"};
  return {rest.data.x == 1 && rest.kind == ValueKind::Number ? "0.5" : "1"};
}

/// Each constant stands for a number of its own.
Guess guess_script_input(const sim::Catalog& catalog, sim::Index index, const InputUse& use,
                         const std::vector<int>& numbers, const Resting& hint) {
  const sim::VariableInfo& variable = catalog.variables[index];
  if (variable.role == sim::VariableRole::Constant)
    return {&variable, std::to_string(numbers[index])};
  if (use.nullable && use.kind <= ValueKind::Bool) return {&variable, "null", {"<object>"}};
  Guess guess{&variable, "-1"};
  for (const sim::Index peer : use.peers) {
    if (numbers[peer] >= 0) guess.others.push_back(std::to_string(numbers[peer]));
  }
  if (guess.others.empty()) {
    Value rest{use.kind};
    if (use.kind <= ValueKind::Bool) rest = Value::boolean(hint.votes_for_true > 0);
    // A script's string can also be none of those that the rules name.
    std::string text = "other";
    if (hint.start != nullptr && hint.start->value.kind == use.kind) {
      rest = hint.start->value;
      text = hint.start->text;
    }
    guess.at_rest = use.kind == ValueKind::Text ? yaml::to_scalar(text) : yaml_of(rest);
    guess.others = other_values(variable, use, rest);
  }
  if (use.nullable) guess.others.emplace_back("null");
  return guess;
}

}  // namespace

std::vector<Guess> guess_inputs(const sim::Catalog& catalog) {
  const std::vector<InputUse> uses = input_uses(catalog);
  const std::vector<Resting> hints = resting_hints(catalog);
  std::vector<bool> follows(uses.size());
  std::vector<int> numbers;
  for (int constants = 0; const sim::VariableInfo& variable : catalog.variables) {
    numbers.push_back(variable.role == sim::VariableRole::Constant ? constants++ : -1);
    if (variable.owner == sim::kNone || !variable.read) continue;
    // `velocity.y` follows from `velocity`, while `body` is there once `body.speed` is.
    const bool computed = variable.owner_kind != ValueKind::Null;
    const sim::VariableInfo& owner = catalog.variables[variable.owner];
    if (owner.read) follows[computed ? sim::count(numbers) - 1 : variable.owner] = true;
  }
  std::vector<Guess> guesses;
  for (sim::Index i = 0; i < sim::count(uses); ++i) {
    const sim::VariableInfo& variable = catalog.variables[i];
    if (!variable.settable || !variable.read || follows[i]) continue;
    guesses.push_back(
        variable.initial.kind == ValueKind::Null
            ? guess_script_input(catalog, i, uses[i], numbers, hints[i])
            : Guess{&variable, "", other_values(variable, uses[i], variable.initial)});
  }
  return guesses;
}

}  // namespace gaitkeeper::runner
