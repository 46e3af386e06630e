#include "sim/model/rule.h"

#include <bit>
#include <set>
#include <utility>

namespace gaitkeeper::sim {
namespace {

using NodeKind = RuleNode::Kind;

/// A comparison's position here is the set of outcomes for which it holds.
constexpr std::array<std::string_view, 7> kComparisons{"", "<", "==", "<=", ">", "!=", ">="};
constexpr unsigned kUnequal = RuleNode::kLess | RuleNode::kGreater;

}  // namespace

Index Rules::add(RuleNode node) {
  const auto bits = [&](int axis) {
    return std::bit_cast<std::uint64_t>(node.value.data[axis] + 0.0);
  };
  Key key(node.kind, node.operands, node.index, node.function, node.passes, node.value.kind,
          {bits(0), bits(1), bits(2)});
  const auto [entry, added] = by_key_.try_emplace(std::move(key), count(nodes_));
  if (added) nodes_.push_back(std::move(node));
  return entry->second;
}

Index Rules::constant(const Value& value, std::string_view text) {
  return add({.kind = NodeKind::Constant, .text = std::string(text), .value = value});
}

Index Rules::variable(Index index, std::string_view name) {
  return add({.kind = NodeKind::Variable, .index = index, .text = std::string(name)});
}

Index Rules::logic(std::string_view name, std::vector<Index> operands) {
  if (const Index passes = index_of(kComparisons, name); passes > 0) {
    return compare(operands[0], passes, operands[1]);
  }
  if (name != "and" && name != "or" && name != "not") return kNone;
  for (Index& operand : operands) operand = condition(operand);
  return add({name == "and"  ? NodeKind::And
              : name == "or" ? NodeKind::Or
                             : NodeKind::Not,
              std::move(operands)});
}

Index Rules::condition(Index value) {
  if (nodes_[value].is_logical() || nodes_[value].value.kind == ValueKind::Bool) return value;
  const Index no = constant(Value::boolean(false));
  return add({.kind = NodeKind::Compare, .operands = {value, no}, .passes = kUnequal});
}

Index Rules::compare(Index left, unsigned passes, Index right) {
  const auto rank = [&](Index i) { return std::pair(nodes_[i].kind == NodeKind::Constant, i); };
  RuleNode node{.kind = NodeKind::Compare, .passes = passes};
  if (rank(right) < rank(left)) {
    std::swap(left, right);
    if (node.orders()) node.passes ^= kUnequal;
  }
  node.operands = {left, right};
  const Value bound = nodes_[right].value;
  if (nodes_[left].kind == NodeKind::Constant) {
    return constant(Value::boolean(node.holds(nodes_[left].value.data, bound.data)));
  }
  if (bound.kind != ValueKind::Bool || node.orders()) return add(std::move(node));
  return node.holds({1, 0, 0}, bound.data) ? condition(left) : logic("not", {left});
}

std::vector<RuleTerm> Rules::terms_of(Index rule) const {
  std::vector<RuleTerm> terms;
  std::set<Index> seen;
  for (std::vector<RuleTerm> open{{rule, true}}; !open.empty();) {
    const RuleTerm next = open.back();
    open.pop_back();
    const RuleNode& node = nodes_[next.comparison];
    if (!seen.insert(next.comparison).second) continue;
    if (node.kind == NodeKind::Compare) {
      terms.push_back(next);
      continue;
    }
    for (auto operand = node.operands.rbegin(); operand != node.operands.rend(); ++operand) {
      open.push_back({*operand, next.wanted != (node.kind == NodeKind::Not)});
    }
  }
  return terms;
}

std::vector<Index> Rules::reads(Index rule, RuleNode::Kind kind) const {
  std::vector<Index> read;
  for (std::set<Index> open{rule}; !open.empty();) {
    // From the top down, so that no node comes up twice.
    const RuleNode& node = nodes_[open.extract(std::prev(open.end())).value()];
    if (node.kind == kind) read.push_back(node.index);
    open.insert(node.operands.begin(), node.operands.end());
  }
  return read;
}

}  // namespace gaitkeeper::sim
