#include <fmt/core.h>

#include <algorithm>

#include "sim/graph/compile/builder.h"

namespace gaitkeeper::sim::graph {
namespace {

void report_ignored(Builder& builder, const Source& source, std::string message,
                    std::string remedy) {
  // Copies of a node share one place in the file.
  if (!builder.ignored.insert(source).second) return;
  builder.graph.catalog.findings.push_back(
      {FindingCode::IgnoredSetting, source, std::move(message), std::move(remedy)});
}

}  // namespace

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
