#include "runner/check/findings/rules.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "runner/check/findings/findings.h"

namespace gaitkeeper::runner::findings {
namespace {

using sim::expr::Form;
using sim::expr::Syntax;

/// Definitions may refer to each other; past these depths the rest is opaque.
constexpr int kDeepestRule = 200;
constexpr int kDeepestConstant = 10;

std::optional<Syntax> try_parse(const std::string& text) {
  try {
    return sim::expr::parse_expression({text, {}});
  } catch (const sim::InputError&) {
    return std::nullopt;
  }
}

/// One spelling for each expression, whatever its spaces and brackets were.
std::string spelling(const Syntax& syntax, bool nested = false) {
  const auto child = [&](std::size_t i) { return spelling(syntax.children[i], true); };
  const auto bracketed = [&](const std::string& text) { return nested ? "(" + text + ")" : text; };
  const auto items = [&] {
    std::string text;
    for (const Syntax& item : syntax.children) text += (text.empty() ? "" : ", ") + spelling(item);
    return text;
  };
  switch (syntax.form) {
    case Form::Number:
      return fmt::format("{}", syntax.number);
    case Form::Bool:
      return syntax.number != 0 ? "true" : "false";
    case Form::String:
      return '"' + syntax.text + '"';
    case Form::Member:
      return child(0) + "." + syntax.text;
    case Form::Subscript:
      return child(0) + "[" + spelling(syntax.children[1]) + "]";
    case Form::Call:
      return syntax.text + "(" + items() + ")";
    case Form::List:
      return "[" + items() + "]";
    case Form::Unary:
      return bracketed(syntax.text + (syntax.text == "-" ? "" : " ") + child(0));
    case Form::Binary:
      return bracketed(child(0) + " " + syntax.text + " " + child(1));
    case Form::Name:
      break;
  }
  return syntax.text;
}

/// 0 for anything but a comparison.
unsigned outcomes_of(const std::string& symbol) {
  if (symbol == "<") return Term::kLess;
  if (symbol == "<=") return Term::kLess | Term::kEqual;
  if (symbol == "==") return Term::kEqual;
  if (symbol == ">=") return Term::kGreater | Term::kEqual;
  if (symbol == ">") return Term::kGreater;
  return symbol == "!=" ? Term::kLess | Term::kGreater : 0;
}

/// With the two sides swapped.
unsigned mirrored(unsigned passes) {
  return (passes & Term::kEqual) | ((passes & Term::kLess) << 2U) |
         ((passes & Term::kGreater) >> 2U);
}

}  // namespace

Rules::Rules(const sim::Catalog& catalog) : catalog_(&catalog) {
  for (const auto& [name, text] : catalog.definitions) {
    if (std::optional<Syntax> syntax = try_parse(text)) definitions_[name] = std::move(*syntax);
  }
  terms_by_text_[""] = constant(true);
}

sim::Index Rules::add(const std::string& rule) {
  if (const auto known = terms_by_text_.find(rule); known != terms_by_text_.end()) {
    return known->second;
  }
  const std::optional<Syntax> syntax = try_parse(rule);
  const sim::Index term = syntax ? translate(*syntax, 0) : flag(rule);
  return terms_by_text_[rule] = term;
}

sim::Index Rules::translate(const Syntax& syntax, int depth) {
  if (depth > kDeepestRule) return flag(spelling(syntax));
  const auto child = [&](std::size_t i) { return translate(syntax.children[i], depth + 1); };

  if (const Syntax* meaning = definition(syntax)) {
    if (!terms_by_text_.contains(syntax.text)) {
      const sim::Index term = translate(*meaning, depth + 1);
      terms_by_text_[syntax.text] = term;
    }
    return terms_by_text_[syntax.text];
  }
  if (syntax.form == Form::Bool) return constant(syntax.number != 0);
  if (syntax.form == Form::Unary && syntax.text == "not") return push({Term::Kind::Not, child(0)});
  if (syntax.form != Form::Binary) return flag(spelling(syntax));

  if (syntax.text == "and") return push({Term::Kind::And, child(0), child(1)});
  if (syntax.text == "or") return push({Term::Kind::Or, child(0), child(1)});
  if (const unsigned passes = outcomes_of(syntax.text)) {
    return comparison(syntax.children[0], passes, syntax.children[1], depth + 1);
  }
  if (syntax.text == "in" && syntax.children[1].form == Form::List) {
    sim::Index any = constant(false);
    for (const Syntax& item : syntax.children[1].children) {
      any = push({Term::Kind::Or, any, comparison(syntax.children[0], Term::kEqual, item, depth)});
    }
    return any;
  }
  return flag(spelling(syntax));
}

sim::Index Rules::comparison(const Syntax& left, unsigned passes, const Syntax& right, int depth) {
  const Syntax* subject = &resolve(left);
  const Syntax* other = &resolve(right);
  if (subject->form == Form::Bool || number_of(*subject) || symbol_of(*subject, *other)) {
    std::swap(subject, other);
    passes = mirrored(passes);
  }
  if (other->form == Form::Bool && passes == mirrored(passes)) {
    const sim::Index truth = translate(*subject, depth + 1);
    const bool same = (other->number != 0) == (passes == Term::kEqual);
    return same ? truth : push({Term::Kind::Not, truth});
  }
  const std::string text = spelling(*subject);
  if (const std::optional<double> number = number_of(*other)) {
    if (const std::optional<double> fixed = number_of(*subject)) {
      return constant((passes & Term::outcome(*fixed, *number)) != 0);
    }
    const sim::Index tested = operand(text);
    operands_[tested].is_quantity = true;
    operands_[tested].never_negative = never_negative(*subject);
    return push({Term::Kind::Compare, tested, sim::kNone, passes, *number, true});
  }
  if (const std::optional<double> symbol = symbol_of(*other, *subject)) {
    if (subject->form == Form::String) {
      return constant((passes & Term::outcome(sim::symbol_of(subject->text), *symbol)) != 0);
    }
    return push({Term::Kind::Compare, operand(text), sim::kNone, passes, *symbol});
  }
  // Neither side is constant, so the operand is their difference, taken in a fixed order.
  const std::string other_text = spelling(*other);
  const bool in_order = text <= other_text;
  const sim::Index difference = operand(
      fmt::format("({}) - ({})", in_order ? text : other_text, in_order ? other_text : text));
  return push({Term::Kind::Compare, difference, sim::kNone, in_order ? passes : mirrored(passes)});
}

sim::Index Rules::constant(bool value) {
  const sim::Index truth = push({Term::Kind::True});
  return value ? truth : push({Term::Kind::Not, truth});
}

sim::Index Rules::flag(const std::string& text) {
  return push({Term::Kind::Compare, operand(text), sim::kNone, Term::kLess | Term::kGreater});
}

sim::Index Rules::operand(const std::string& text) {
  const auto [entry, added] = operands_by_text_.try_emplace(text, sim::count(operands_));
  if (added) operands_.push_back({text});
  return entry->second;
}

sim::Index Rules::push(const Term& term) {
  terms_.push_back(term);
  return sim::count(terms_) - 1;
}

const Syntax* Rules::definition(const Syntax& syntax) const {
  if (syntax.form != Form::Name) return nullptr;
  const auto found = definitions_.find(syntax.text);
  return found == definitions_.end() ? nullptr : &found->second;
}

const Syntax& Rules::resolve(const Syntax& syntax) const {
  const Syntax* meaning = &syntax;
  for (int i = 0; i < kDeepestConstant && definition(*meaning) != nullptr; ++i) {
    meaning = definition(*meaning);
  }
  return *meaning;
}

std::optional<double> Rules::number_of(const Syntax& syntax, int depth) const {
  const Syntax& meaning = resolve(syntax);
  if (meaning.form == Form::Number) return meaning.number;
  const bool is_operation = meaning.form == Form::Unary || meaning.form == Form::Binary;
  if (!is_operation || depth > kDeepestConstant) return std::nullopt;

  const std::optional<double> a = number_of(meaning.children[0], depth + 1);
  if (!a) return std::nullopt;
  if (meaning.form == Form::Unary) return meaning.text == "-" ? std::optional(-*a) : std::nullopt;
  const std::optional<double> b = number_of(meaning.children[1], depth + 1);
  if (!b) return std::nullopt;
  double result = NAN;
  if (meaning.text == "+") result = *a + *b;
  if (meaning.text == "-") result = *a - *b;
  if (meaning.text == "*") result = *a * *b;
  // Godot divides whole numbers without a remainder.
  if (meaning.text == "/" && catalog_->engine == sim::Engine::Native && *b != 0) result = *a / *b;
  return std::isfinite(result) ? std::optional(result) : std::nullopt;
}

/// A string, or a bare name that is one of the choices of the variable `beside`.
std::optional<double> Rules::symbol_of(const Syntax& syntax, const Syntax& beside) const {
  if (syntax.form == Form::String) return sim::symbol_of(syntax.text);
  if (syntax.form != Form::Name || beside.form != Form::Name) return std::nullopt;
  const sim::Index variable = sim::index_of(catalog_->variables, beside.text);
  const bool is_choice =
      variable != sim::kNone &&
      sim::index_of(catalog_->variables[variable].choices, syntax.text) != sim::kNone &&
      sim::index_of(catalog_->variables, syntax.text) == sim::kNone;
  return is_choice ? std::optional(sim::symbol_of(syntax.text)) : std::nullopt;
}

bool Rules::never_negative(const Syntax& syntax) const {
  if (syntax.form == Form::Call) return syntax.text == "abs" || syntax.text == "length";
  // A graph's own `speed` hides the built-in one, and may have a sign.
  return catalog_->engine == sim::Engine::Native && syntax.form == Form::Name &&
         syntax.text == "speed" && sim::index_of(catalog_->variables, "speed") == sim::kNone;
}

const std::vector<sim::Index>& Rules::comparisons_in(sim::Index term) {
  const auto [entry, added] = comparisons_.try_emplace(term);
  if (!added) return entry->second;
  std::set<sim::Index> seen;
  for (std::vector<sim::Index> open{term}; !open.empty();) {
    const sim::Index next = open.back();
    open.pop_back();
    if (next == sim::kNone || !seen.insert(next).second) continue;
    if (terms_[next].kind == Term::Kind::Compare) {
      entry->second.push_back(next);
    } else {
      open.insert(open.end(), {terms_[next].b, terms_[next].a});
    }
  }
  return entry->second;
}

std::vector<sim::Index> Rules::operands_in(sim::Index term) {
  std::vector<sim::Index> found;
  for (const sim::Index comparison : comparisons_in(term)) found.push_back(terms_[comparison].a);
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace gaitkeeper::runner::findings

namespace gaitkeeper::runner {

std::vector<Threshold> rule_thresholds(const sim::Catalog& catalog) {
  findings::Rules rules(catalog);
  for (const sim::MachineInfo& machine : catalog.machines) {
    for (const sim::TransitionInfo& edge : machine.transitions) rules.add(edge.rule);
    for (const sim::StateInfo& state : machine.states) rules.add(state.rule);
  }
  std::set<std::pair<std::string, double>> distinct;
  for (const findings::Term& term : rules.terms()) {
    if (term.is_threshold) distinct.emplace(rules.operands()[term.a].text, term.constant);
  }
  std::vector<Threshold> thresholds;
  thresholds.reserve(distinct.size());
  for (const auto& [operand, value] : distinct) thresholds.push_back({operand, value});
  return thresholds;
}

}  // namespace gaitkeeper::runner
