#pragma once

#include <string>
#include <vector>

#include "runner/scenario/scenario.h"

namespace gaitkeeper::runner {

/// Values, as YAML, for something that only a Godot game's script knows.
struct Guess {
  std::string name;
  std::string at_rest;
  std::vector<std::string> others;
};

/// Whether it has neither a type nor a value until a scenario sets it.
[[nodiscard]] inline bool is_script_input(const sim::VariableInfo& variable) {
  return variable.settable && variable.read && variable.initial.kind == sim::ValueKind::Null;
}

/// From how the rules use each such input.
[[nodiscard]] std::vector<Guess> guess_script_inputs(const Scenario& scenario);

}  // namespace gaitkeeper::runner
