#include "sim/godot/rule/rule.h"

#include <algorithm>

namespace gaitkeeper::sim::godot {

Value evaluate(const Rule& rule, Operands variables, std::vector<Value>& stack) {
  stack.clear();
  for (const Step& step : rule) {
    switch (step.kind) {
      case Step::Kind::Constant:
        stack.push_back(step.constant);
        break;
      case Step::Kind::Input:
        stack.push_back(variables[step.input]);
        break;
      case Step::Kind::Override:
        if (variables[step.input] != kUnset) stack.back() = variables[step.input];
        break;
      case Step::Kind::Apply: {
        const Operands operands = Operands(stack).last(step.arity);
        const bool failed = std::find(operands.begin(), operands.end(), kUnset) != operands.end();
        const Value result = failed ? kUnset : step.operation(operands);
        stack.resize(stack.size() - operands.size());
        stack.push_back(result);
      }
    }
  }
  return stack.empty() ? kUnset : stack.back();
}

bool is_true(const Value& value) {
  if (value.kind == ValueKind::Text) return value.data.x != symbol_of("");
  return value.kind != ValueKind::Null && value.data != Vec3(0);
}

std::vector<Index> inputs_of(const Rule& rule) {
  std::vector<Index> inputs;
  for (const Step& step : rule) {
    if (step.kind != Step::Kind::Input) continue;
    if (std::find(inputs.begin(), inputs.end(), step.input) == inputs.end()) {
      inputs.push_back(step.input);
    }
  }
  return inputs;
}

}  // namespace gaitkeeper::sim::godot
