#pragma once

#include <string_view>

#include "sim/graph/run/tick.h"

/// The stack of crossfades that machines and selects share.
namespace gaitkeeper::sim::graph {

/// A state's weight within its crossfader, as the stack stands.
[[nodiscard]] double weight_in(const Crossfader& fader, Index state);

/// Makes a state current. `reset` sends its players back to their start.
void enter_branch(Tick& tick, Crossfader& fader, Index first_branch, Index state, bool reset);

/// Moves every fade on, and drops the newest finished one and all that are older.
/// Returns whether that emptied the stack.
bool advance_fades(const Tick& tick, Crossfader& fader, const Switches& switches);

/// Throws `RunFailure` if the stack is deeper than allowed.
void check_depth(const Tick& tick, const Crossfader& fader, int max_depth, const Source& source,
                 std::string_view name);

/// Weighs the current and fading states, and visits each once, oldest first. That includes
/// the states of unfinished fades in `Crossfader::dropped`, which have no part in the pose.
void visit_states(Tick& tick, Index node, const Crossfader& fader, Index first_branch,
                  const Visit& visit);

}  // namespace gaitkeeper::sim::graph
