#pragma once

#include "sim/godot/tick/pass.h"

namespace gaitkeeper::sim::godot {

/// Sizes a new character's frame and scratch space, so that its ticks need not.
void prepare(const Tree& tree, const Catalog& catalog, Frame& frame, Scratch& scratch);

/// Walks the tree, and writes the frame's machines, clips, events and remarks.
void run_tick(Pass& pass, double dt);

}  // namespace gaitkeeper::sim::godot
