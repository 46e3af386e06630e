#pragma once

#include <string>
#include <string_view>

#include "runner/system/files.h"
#include "tests/support/paths.h"

namespace gaitkeeper::test {

/// A Godot scene whose Transition node `Pick` plays `idle` or `jab`, under a one-shot `Wave` that
/// is filtered to `Arm`. Only a loose machine has `spare`. Between 0.25 s and 0.65 s of `jab`, the
/// hitbox is on. `tree_settings` are more lines for the AnimationTree.
inline std::string fighter_scene(std::string_view tree_settings = "") {
  return runner::read_file(source_dir() / "tests/support/fighter.tscn", 1U << 20U) +
         std::string(tree_settings);
}

/// At 10 Hz. `jab` starts in tick 5, so its keys come in ticks 8 (0.25 s) to 12 (0.65 s).
inline constexpr std::string_view kJabScenario =
    "graph: fighter.tscn\nrate: 10\nduration: 2s\n"
    "timeline: [{at: 5f, set: {parameters/Pick/transition_request: jab}}]\n";

}  // namespace gaitkeeper::test
