#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/expr/syntax.h"
#include "sim/model/catalog.h"

namespace gaitkeeper::runner::findings {

/// Whatever a rule tests: a name, a call, a sum. Its insides are not looked at.
struct RuleOperand {
  std::string text;
  bool never_negative{};
  bool is_quantity{};  ///< It is compared with a number somewhere; else it is a flag or a string.
};

/// `and`, `or` and `not` over comparisons of operands with constants.
struct Term {
  enum class Kind : std::uint8_t { True, Not, And, Or, Compare };
  enum Outcome : std::uint8_t { kLess = 1, kEqual = 2, kGreater = 4 };

  Kind kind{};
  sim::Index a{sim::kNone};  ///< A term; for `Compare`, an operand.
  sim::Index b{sim::kNone};
  unsigned passes{};  ///< The outcomes for which a comparison holds.
  double constant{};
  bool is_threshold{};  ///< The constant is a number that the author wrote.

  [[nodiscard]] static unsigned outcome(double value, double constant) {
    if (value == constant) return kEqual;
    return value < constant ? kLess : kGreater;
  }
};

/// A catalog's rules as logic, with its definitions expanded.
class Rules {
 public:
  explicit Rules(const sim::Catalog& catalog);

  /// The rule's term. An empty rule is true, and one that does not parse is a flag of its own.
  sim::Index add(const std::string& rule);

  [[nodiscard]] const std::vector<Term>& terms() const { return terms_; }
  [[nodiscard]] const std::vector<RuleOperand>& operands() const { return operands_; }
  /// The `Compare` terms in a term.
  [[nodiscard]] const std::vector<sim::Index>& comparisons_in(sim::Index term);
  /// Sorted.
  [[nodiscard]] std::vector<sim::Index> operands_in(sim::Index term);

 private:
  using Syntax = sim::expr::Syntax;

  sim::Index translate(const Syntax& syntax, int depth);
  sim::Index comparison(const Syntax& left, unsigned passes, const Syntax& right, int depth);
  sim::Index constant(bool value);
  sim::Index flag(const std::string& text);
  sim::Index operand(const std::string& text);
  sim::Index push(const Term& term);

  [[nodiscard]] const Syntax* definition(const Syntax& syntax) const;
  [[nodiscard]] const Syntax& resolve(const Syntax& syntax) const;
  [[nodiscard]] std::optional<double> number_of(const Syntax& syntax, int depth = 0) const;
  [[nodiscard]] std::optional<double> symbol_of(const Syntax& syntax, const Syntax& beside) const;
  [[nodiscard]] bool never_negative(const Syntax& syntax) const;

  const sim::Catalog* catalog_;
  std::map<std::string, Syntax> definitions_;
  std::vector<Term> terms_;
  std::vector<RuleOperand> operands_;
  std::map<std::string, sim::Index> terms_by_text_;
  std::map<std::string, sim::Index> operands_by_text_;
  std::map<sim::Index, std::vector<sim::Index>> comparisons_;
};

}  // namespace gaitkeeper::runner::findings
