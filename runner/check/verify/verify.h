#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/golden/difference/difference.h"
#include "runner/scenario/suite.h"
#include "sim/base/diagnostic.h"

namespace gaitkeeper::runner::verify {

/// How one scenario went in the engine.
struct Trial {
  ScenarioFile file;
  golden::Difference difference;  ///< Godot's run, with the simulator's as the golden.
  /// From this tick on only states and notifies were compared, since measuring the clips would
  /// have changed the run.
  std::optional<sim::Ticks> unmeasured_from;
  std::optional<sim::InputError> error;
};

struct Verification {
  std::string godot_version;
  std::vector<Trial> trials;
  std::size_t native{};  ///< Scenarios left out because their graph is not Godot's.
};

/// Plays the scenarios in a real Godot, in a scratch project, and compares it with the simulator.
/// One bad scenario does not stop the others. Throws if Godot itself cannot be run.
[[nodiscard]] Verification verify_in_godot(const std::vector<ScenarioFile>& files,
                                           const std::string& binary);

}  // namespace gaitkeeper::runner::verify
