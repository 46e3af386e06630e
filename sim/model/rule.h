#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "sim/base/index.h"
#include "sim/base/value.h"

namespace gaitkeeper::sim {

/// One part of a rule, whatever language it was written in.
struct RuleNode {
  enum class Kind : std::uint8_t {
    Constant,
    Variable,  ///< `index` is in the catalog's variables.
    Sense,     ///< Time, input or movement: `index` is in `expr::sense_names()`.
    Call,      ///< Any other function or operator. Only its operands are known.
    Compare,   ///< Two operands. If one is a constant, it is the second.
    Not,
    And,
    Or,
  };
  enum Outcome : std::uint8_t { kLess = 1, kEqual = 2, kGreater = 4 };

  Kind kind{};
  std::vector<Index> operands;
  Index index{kNone};
  std::string function;  ///< Tells one call from another.
  std::string text;  ///< As first written, for messages. Of a constant, only a string's content.
  Value value;
  unsigned passes{};  ///< The outcomes for which a comparison holds.
  ValueKind takes{};  ///< What a call needs its operands to be; `Null` if they are like its result.
  bool never_negative{};

  [[nodiscard]] bool is_logical() const { return kind >= Kind::Compare; }
  /// Whether a comparison tells less from greater.
  [[nodiscard]] bool orders() const {
    return ((passes & kLess) == 0) != ((passes & kGreater) == 0);
  }
  /// Whether a comparison holds for these values.
  [[nodiscard]] bool holds(const Vec3& a, const Vec3& b) const {
    return (passes & (a == b ? kEqual : a.x < b.x ? kLess : kGreater)) != 0;
  }
};

/// A comparison in a rule, and the result that helps the rule to pass.
struct RuleTerm {
  Index comparison{};
  bool wanted{};
};

/// The trees of several rules. Parts that mean the same are one node, however they were spelt, and
/// a node comes after its operands.
class Rules {
 public:
  static constexpr Index kTrue = 0;

  Rules() { constant(Value::boolean(true)); }

  Index add(RuleNode node);
  Index constant(const Value& value, std::string_view text = {});
  Index variable(Index index, std::string_view name);
  /// `and`, `or`, `not` or one of the six comparisons; `kNone` for any other name.
  Index logic(std::string_view name, std::vector<Index> operands);
  /// A value where a condition is due: a flag becomes `flag != false`.
  Index condition(Index value);

  [[nodiscard]] const RuleNode& operator[](Index node) const { return nodes_[node]; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }

  /// The comparisons that `and`, `or` and `not` join, in the order written.
  [[nodiscard]] std::vector<RuleTerm> terms_of(Index rule) const;
  /// The `index` of each variable, or of each sense, that a rule reads.
  [[nodiscard]] std::vector<Index> reads(Index rule, RuleNode::Kind kind) const;

 private:
  using Key = std::tuple<RuleNode::Kind, std::vector<Index>, Index, std::string, unsigned,
                         ValueKind, std::array<std::uint64_t, 3>>;

  Index compare(Index left, unsigned passes, Index right);

  std::vector<RuleNode> nodes_;
  std::map<Key, Index> by_key_;
};

}  // namespace gaitkeeper::sim
