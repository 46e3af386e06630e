#pragma once

#include "sim/godot/tick/pass.h"

/// Everything that moves a machine without an edge, or plans which edges it will take.
namespace gaitkeeper::sim::godot {

void ask_travel(Playback& playback, Index target, bool reset = true);
void ask_start(Playback& playback, Index target, bool reset = true);

/// Answers a reset from above.
void reset_machine(Pass& pass, Index machine, Playback& playback, bool test_only);

/// Serves `stop`, `start` and `travel`. False if the machine sits this visit out.
[[nodiscard]] bool serve_requests(Pass& pass, Index machine);

/// Writes the route from `from` to `to` at the machine's place in `routes`, last state first.
/// Returns its length, or 0 if there is none.
[[nodiscard]] Index find_route(const Tree& tree, Scratch& scratch, Index from, Index to,
                               std::vector<Index>& routes);

}  // namespace gaitkeeper::sim::godot
