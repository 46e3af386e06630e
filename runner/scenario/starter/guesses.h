#pragma once

#include <string>
#include <vector>

#include "sim/model/catalog.h"

namespace gaitkeeper::runner {

/// Values worth giving to one variable, as YAML.
struct Guess {
  const sim::VariableInfo* variable{};
  std::string at_rest;  ///< Only for what has no value until a Godot game's script gives it one.
  std::vector<std::string> others;
};

/// One for each input that the graph reads, from how its rules and nodes use it.
[[nodiscard]] std::vector<Guess> guess_inputs(const sim::Catalog& catalog);

}  // namespace gaitkeeper::runner
