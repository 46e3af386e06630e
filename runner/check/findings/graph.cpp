#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "runner/check/findings/exits.h"
#include "runner/check/findings/findings.h"
#include "runner/check/findings/wording.h"

namespace gaitkeeper::runner {
namespace {

/// Whether a script is expected to `travel` or `start` here, which reaches any state. It is not
/// when every edge advances by itself, the machine starts by itself, and rules choose the way.
bool is_driven_by_requests(const sim::MachineInfo& machine) {
  if (!machine.takes_requests) return false;
  const auto any_edge = [&](const auto& test) {
    return std::any_of(machine.transitions.begin(), machine.transitions.end(), test);
  };
  return any_edge([](const sim::TransitionInfo& edge) { return edge.on_request; }) ||
         !any_edge([&](const sim::TransitionInfo& edge) { return edge.from == machine.entry; }) ||
         !any_edge([](const sim::TransitionInfo& edge) { return !edge.rule.empty(); });
}

std::vector<bool> reachable_states(const sim::MachineInfo& machine) {
  std::vector<std::vector<sim::Index>> targets(machine.states.size());
  for (const sim::TransitionInfo& edge : machine.transitions) {
    if (!edge.disabled) targets[edge.from].push_back(edge.to);
  }
  std::vector<bool> reached(machine.states.size());
  for (std::vector<sim::Index> open{machine.entry}; !open.empty();) {
    const sim::Index state = open.back();
    open.pop_back();
    if (reached[state]) continue;
    reached[state] = true;
    open.insert(open.end(), targets[state].begin(), targets[state].end());
  }
  return reached;
}

void check_reach(const sim::Catalog& catalog, const sim::MachineInfo& machine, Findings& found) {
  if (machine.entry == sim::kNone || is_driven_by_requests(machine)) return;
  const std::vector<bool> reached = reachable_states(machine);
  std::vector<bool> has_way_in(machine.states.size());
  for (const sim::TransitionInfo& edge : machine.transitions) {
    if (!edge.disabled && edge.from != edge.to) has_way_in[edge.to] = true;
  }
  for (std::size_t i = 0; i < machine.states.size(); ++i) {
    const sim::StateInfo& state = machine.states[i];
    // Godot gives every machine an End, wanted or not.
    if (reached[i] || (state.junction && catalog.engine == sim::Engine::Godot)) continue;
    found.push_back(
        {sim::FindingCode::UnreachableState, findings::place_of(state.source, catalog),
         fmt::format("state '{}'{} cannot be reached: {}", state.name,
                     findings::in_machine(catalog, machine),
                     has_way_in[i] ? "only other unreachable states lead to it"
                                   : "no transition leads to it"),
         machine.takes_requests
             ? "Add a transition to it. If a script travels there, `allow` this finding."
             : "Add a transition to it, or remove it."});
  }
}

}  // namespace

Findings graph_findings(const sim::Model& model) {
  const sim::Catalog& catalog = model.catalog();
  Findings found = catalog.findings;
  findings::Rules rules(catalog);
  findings::Solver solver(rules);
  for (const sim::MachineInfo& machine : catalog.machines) {
    findings::check_exits(catalog, machine, rules, solver, found);
    check_reach(catalog, machine, found);
  }
  std::stable_sort(found.begin(), found.end(), [](const sim::Finding& a, const sim::Finding& b) {
    return std::tie(a.source.file, a.source.line) < std::tie(b.source.file, b.source.line);
  });
  return found;
}

}  // namespace gaitkeeper::runner
