#include "sim/expr/parameters.h"

#include <fmt/core.h>

#include "sim/base/suggest.h"
#include "sim/expr/type.h"

namespace gaitkeeper::sim::expr {

Command bind_parameter(const std::vector<VariableInfo>& variables, std::string_view name,
                       const Literal& literal, const Source& source) {
  const Index index = index_of(variables, name);
  if (index == kNone) {
    std::vector<std::string> parameters;
    for (const VariableInfo& variable : variables) {
      if (variable.settable) parameters.push_back(variable.name);
    }
    throw_unknown(source, "parameter", name, parameters);
  }
  const VariableInfo& variable = variables[index];
  if (!variable.settable) {
    throw InputError(source, fmt::format("'{}' is a variable, which only the graph writes", name),
                     "Move it to the graph's `parameters`, or set what it is computed from.");
  }
  const ValueKind kind = variable.initial.kind;
  const bool spelt = !literal.value.is_vector() && literal.value.kind != ValueKind::Null;
  if (kind == ValueKind::Text && spelt) {
    if (!variable.choices.empty()) require_name(variable.choices, literal.text, "value", source);
    return {Verb::Set, index, Value::text(literal.text)};
  }
  if (kind_of(kind) != kind_of(literal.value.kind)) {
    throw InputError(
        source,
        fmt::format("'{}' is {}, not {}", name, describe(kind), describe(literal.value.kind)),
        fmt::format("Give it {}, as its declaration at {} does.", describe(kind),
                    to_string(variable.source)));
  }
  if (kind == ValueKind::Vector2 && literal.value.data.z != 0) {
    throw InputError(source, fmt::format("'{}' has two parts, not three", name),
                     "Give [x, y], or declare it with three.");
  }
  return {Verb::Set, index, {kind, literal.value.data}};
}

}  // namespace gaitkeeper::sim::expr
