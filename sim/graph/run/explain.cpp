#include "sim/graph/run/explain.h"

#include <algorithm>
#include <utility>

namespace gaitkeeper::sim::graph {
namespace {

Value value_of(Tick& tick, const expr::Probe& probe) {
  try {
    return expr::evaluate_value(tick.graph.program, probe.expression, tick.state.memory, tick);
  } catch (const InputError&) {
    // The rule itself may guard an operand that is not finite, and explaining must change nothing.
    return {};
  }
}

}  // namespace

void record_exit(Tick& tick, Index machine, Index edge, Fate fate, std::string detail,
                 MachineExplanation& explanation) {
  std::vector<ExitExplanation>& exits = explanation.exits;
  auto exit = std::find_if(exits.begin(), exits.end(),
                           [&](const ExitExplanation& other) { return other.transition == edge; });
  if (exit == exits.end()) {
    exit = exits.insert(exit, {.transition = edge});
    for (const expr::Probe& probe : tick.graph.machines[machine].edges[edge].probes) {
      exit->operands.push_back({probe.text, value_of(tick, probe)});
    }
  }
  if (exit->fate == Fate::Taken) return;
  exit->fate = fate;
  exit->detail = std::move(detail);
}

void record_stack(const Tick& tick, const Crossfader& fader, MachineExplanation& explanation) {
  for (const Fade& fade : fader.stack) {
    explanation.stack.push_back(
        {fade.from, fade.to, fade.edge, tick.seconds(fade.elapsed), fade.duration, fade.alpha});
  }
}

}  // namespace gaitkeeper::sim::graph
