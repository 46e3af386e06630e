#include <fmt/core.h>

#include <algorithm>

#include "sim/graph/compile/builder.h"

namespace gaitkeeper::sim::graph {

void report_ignored(Builder& builder, const Source& source, std::string message,
                    std::string remedy) {
  // Copies of a node share one place in the file.
  if (!builder.ignored.insert(source).second) return;
  builder.graph.catalog.findings.push_back(
      {FindingCode::IgnoredSetting, source, std::move(message), std::move(remedy)});
}

void check_fade_settings(Builder& builder, const FadeDef& fade) {
  for (const Text& key : fade.keys) {
    if (!fade.inertial || key.text != "curve") continue;
    report_ignored(builder, key.source, "an inertial blend has a shape of its own, not a `curve`",
                   "Remove `curve`, or use `blend: crossfade`.");
  }
}

void check_transition_settings(Builder& builder, const TransitionDef& transition,
                               const StateDef& target) {
  if (target.input == kNone && !transition.fade.keys.empty()) {
    const Text& key = transition.fade.keys.front();
    report_ignored(builder, key.source,
                   fmt::format("`{}` has no effect on a transition into the conduit {}", key.text,
                               target.name.text),
                   "A path blends as its last transition says: put it there.");
  }
  const auto is_target = [&](const Text& name) { return name.text == target.name.text; };
  if (target.always_reset && !transition.fade.inertial &&
      std::any_of(transition.from.begin(), transition.from.end(), is_target)) {
    report_ignored(builder, transition.source,
                   fmt::format("{0} cannot crossfade to itself, so this does not restart it",
                               target.name.text),
                   "Add `blend: inertial`, or alternate between two copies of the state.");
  }
}

void check_automatic_exits(Builder& builder) {
  const Graph& graph = builder.graph;
  for (const CacheReader& reader : graph.cache_readers) {
    for (Index at = reader.branch; at != kNone; at = graph.branches[at].parent) {
      const Branch& branch = graph.branches[at];
      if (branch.machine == kNone) continue;
      const MachineInfo& machine = graph.catalog.machines[branch.machine];
      const StateInfo& state = machine.states[branch.state];
      if (!state.clips.empty()) break;
      for (const Index exit : graph.machines[branch.machine].states[branch.state].exits) {
        if (!machine.transitions[exit].automatic) continue;
        report_ignored(builder, machine.transitions[exit].source,
                       fmt::format("{} has no clip of its own for `auto` to wait for", state.name),
                       "A cached pose's clips belong to no state. Use `copy`, or a rule.");
      }
    }
  }
}

void check_start(Builder& builder, const Text& start, Index player) {
  const Expression& time = builder.graph.players[player].start;
  const std::set<Index>& clips = builder.surveys[player].clips;
  if (!time.constant || clips.size() != 1) return;
  const Clip& clip = builder.graph.catalog.clips[*clips.begin()];
  const double seconds = builder.graph.program.memory[time.slot];
  if (seconds >= 0 && seconds <= clip.length + kLengthRounding) return;
  report_ignored(builder, start.source,
                 fmt::format("`start` is {:g} s, outside '{}', which is {:g} s long", seconds,
                             clip.name, clip.length),
                 "Give a time within the clip; this one is moved to the nearer end.");
}

}  // namespace gaitkeeper::sim::graph
