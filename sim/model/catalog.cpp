#include "sim/model/catalog.h"

namespace gaitkeeper::sim {

std::string edge_name(const MachineInfo& machine, Index from, Index to) {
  const auto name = [&](Index state) {
    return state == kNone ? std::string("(none)") : machine.states[state].name;
  };
  return name(from) + " → " + name(to);
}

std::string edge_name(const MachineInfo& machine, Index transition) {
  const TransitionInfo& edge = machine.transitions[transition];
  return edge_name(machine, edge.from, edge.to);
}

}  // namespace gaitkeeper::sim
