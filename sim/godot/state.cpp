#include "sim/godot/state.h"

namespace gaitkeeper::sim::godot {

TreeState::TreeState(const Tree& tree)
    : positions(tree.nodes.size()),
      players(tree.players.size()),
      spaces(tree.spaces.size()),
      routes(tree.states.size()) {
  for (const OneShot& shot : tree.one_shots) one_shots.push_back({.phase = shot.saved_phase});
  for (const TransitionNode& node : tree.transition_nodes)
    transition_nodes.push_back({.current = node.saved_input});
  for (const Machine& machine : tree.machines) playbacks.emplace_back().current = machine.start;
}

}  // namespace gaitkeeper::sim::godot
