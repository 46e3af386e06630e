#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/base/finding.h"

namespace gaitkeeper::runner {

/// One fault, however many scenarios show it.
struct LintFinding {
  sim::Finding finding;                ///< As the first of `scenarios` showed it.
  std::vector<std::string> scenarios;  ///< Empty for one that the graph shows without running.
};

struct LintResult {
  std::vector<LintFinding> findings;    ///< By file and line, less the allowed ones.
  std::vector<sim::InputError> errors;  ///< Each once.
  bool bad_input{};                     ///< Some error is not a `RunFailure`.
  int graphs{};                         ///< Those checked alone.
  int scenarios{};                      ///< Neither counts a file that could not be loaded.
  std::size_t allowed{};
};

/// A path is a graph, a Godot scene, a scenario or a folder of any of them; none means the suite at
/// or above the working directory. `tree` picks one AnimationTree of the scenes that are named.
[[nodiscard]] LintResult lint(const std::vector<std::string>& paths, const std::string& tree);

}  // namespace gaitkeeper::runner
