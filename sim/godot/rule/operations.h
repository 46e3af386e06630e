#pragma once

#include <array>
#include <string_view>

#include "sim/godot/rule/rule.h"

namespace gaitkeeper::sim::godot {

struct Operator {
  std::string_view name;
  int binding{};  ///< Higher is tighter.
  Operation operation{};
};

/// Null for any other text. `in` takes its left side and then each item of the list.
[[nodiscard]] const Operator* find_infix(std::string_view name);
[[nodiscard]] const Operator* find_prefix(std::string_view name);

/// A global function or a constructor that we can compute; else null.
[[nodiscard]] Operation find_function(std::string_view name, Index arity);
/// The same for a part or method of a value: `x`, `[0]`, `length()`. The owner is the first
/// operand.
[[nodiscard]] Operation find_member(std::string_view name, Index arity);

/// Names that Godot's parser keeps for itself, computable or not.
[[nodiscard]] bool is_global_function(std::string_view name);
[[nodiscard]] bool is_type_name(std::string_view name);

/// Godot's vectors are single precision.
using Floats = std::array<float, 3>;

[[nodiscard]] inline Floats floats_of(const Value& value) {
  return {static_cast<float>(value.data.x), static_cast<float>(value.data.y),
          static_cast<float>(value.data.z)};
}

/// A vector like `model`, made of `part(axis)`.
template <typename Part>
[[nodiscard]] Value vector_like(const Value& model, Part part) {
  Value result{model.kind};
  for (int axis = 0; axis < (model.kind == ValueKind::Vector2 ? 2 : 3); ++axis) {
    result.data[axis] = static_cast<float>(part(axis));
  }
  return result;
}

}  // namespace gaitkeeper::sim::godot
