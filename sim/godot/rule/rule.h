#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/base/index.h"
#include "sim/base/value.h"

/// Advance expressions. They are Godot's, with its dynamic types, and share nothing with sim/expr.
namespace gaitkeeper::sim::godot {

/// An input that was never given a value, and the result of any operation that fails.
inline const Value kUnset{};
inline const Value kNull{ValueKind::Null, {1, 0, 0}};
/// Something whose members have values.
inline constexpr std::string_view kObjectText = "<object>";
inline const Value kObject = Value::text(kObjectText);

using Operands = std::span<const Value>;
/// Is never given `kUnset`.
using Operation = Value (*)(Operands);

struct Step {
  enum class Kind : std::uint8_t {
    Constant,
    Input,
    Apply,
    Override,  ///< Replaces the last result with an input, if that has a value.
  };

  Kind kind{};
  Index input{kNone};
  Operation operation{};
  Index arity{};
  Index spelling{kNone};  ///< Of a constant or an operation, in `ParsedRule::spellings`.
  Value constant;
};

/// In postfix order. Empty if Godot cannot parse the expression.
using Rule = std::vector<Step>;

/// Quirk: `and` and `or` evaluate both sides, and a failure anywhere fails the whole, even under
/// `not`. `stack` is only scratch space.
[[nodiscard]] Value evaluate(const Rule& rule, Operands variables, std::vector<Value>& stack);

[[nodiscard]] bool is_true(const Value& value);

/// Each once, in the order written.
[[nodiscard]] std::vector<Index> inputs_of(const Rule& rule);

}  // namespace gaitkeeper::sim::godot
