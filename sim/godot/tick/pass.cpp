#include "sim/godot/tick/pass.h"

#include <algorithm>
#include <utility>

#include "sim/godot/geometry.h"

namespace gaitkeeper::sim::godot {

void Pass::walk(double dt) {
  for (const Index machine : state.cuts_due) cut_now({}, machine);
  state.cuts_due.clear();
  scratch.plays.clear();
  if (tree.group_count > 1) scratch.named_weights.assign(tree.group_count - 1, 1);

  Cue cue;
  cue.delta = dt;
  // Quirk: the first tick is a seek to 0 and not a step, so that keys at 0 fire.
  cue.seek = !std::exchange(state.started, true);
  visit(tree.root, cue);

  // Quirk: one missing clip or open input, even in a rehearsal, blanks the whole tick.
  if (broken_) {
    scratch.plays.clear();
    cut_now(cue);
    cut_next_tick(cue);
  }
}

[[gnu::always_inline]] inline Timing Pass::run_node(Index node, const Cue& cue) {
  const auto [kind, detail] = tree.nodes[node];
  switch (kind) {
    case NodeKind::Player:
      return run_player(*this, detail, cue, state.positions[node]);
    case NodeKind::Machine:
      return run_machine(*this, detail, cue);
    case NodeKind::Space:
      return run_space(*this, detail, cue);
    case NodeKind::Mix:
      return run_mix(*this, detail, cue);
    case NodeKind::OneShot:
      return run_one_shot(*this, detail, cue, state.positions[node]);
    case NodeKind::Switch:
      return run_switch(*this, detail, cue);
    case NodeKind::TimeScale:
      return run_time_scale(*this, detail, cue);
    case NodeKind::TimeSeek:
      return run_time_seek(*this, detail, cue);
    case NodeKind::Broken:
      broken_ = true;
      break;
    case NodeKind::Empty:
      break;
  }
  return {};
}

Timing Pass::enter(Index node, double time, double delta, float plain, Index named,
                   CueFlags flags) {
  const double position = state.positions[node];
  if (!flags.seek) {
    time = position + delta;
  } else if (flags.external) {
    delta = position - time;  // Quirk: negative for a seek forwards.
  }
  last_was_rehearsal_ = flags.rehearsal;
  const Timing timing = run_node(
      node,
      {time, delta, {plain, named}, flags.seek, flags.external, flags.rehearsal, flags.additive});
  if (remembers()) state.positions[node] = timing.position;
  return timing;
}

Index Pass::scale_named(Index named, float share) {
  const Index scaled = count(scratch.named_weights);
  for (Index group = 1; group < tree.group_count; ++group) {
    scratch.named_weights.push_back(weight_of({.named = named}, group) * share);
  }
  return scaled;
}

Weights Pass::filter_weights(Weights weights, float share, Index filter, Unnamed unnamed) {
  const float rest = unnamed == Unnamed::Silenced ? 0 : 1;
  const Weights result{weights.plain * rest, count(scratch.named_weights)};
  for (Index group = 1; group < tree.group_count; ++group) {
    const float factor = tree.filters[filter][group] ? share : rest;
    scratch.named_weights.push_back(weight_of(weights, group) * factor);
  }
  return result;
}

float Pass::shaped(const Fade& fade, float progress) const {
  return fade.curve == kNone ? progress : sample(tree.curves[fade.curve], progress);
}

void Pass::begin_fade(const Cue& cue, const Fade& fade) {
  if (cue.rehearsal) return;
  frame.blends.push_back(
      {.type = EventType::Blend, .fade = std::max(fade.seconds, 0.0), .blend = fade.blend});
}

void Pass::cut_now(const Cue& cue, Index machine) {
  const Remark cut{.type = RemarkType::Cut, .machine = machine};
  if (cue.rehearsal || (!frame.remarks.empty() && frame.remarks.back() == cut)) return;
  frame.remarks.push_back(cut);
}

void Pass::cut_next_tick(const Cue& cue, Index machine) {
  if (!cue.rehearsal) state.cuts_due.push_back(machine);
}

void Pass::count_machine_run() {
  constexpr int kMostMachineRuns = 1'000'000;
  if (++machine_runs_ <= kMostMachineRuns) return;
  throw InputError(tree.source, "one tick runs this tree's state machines over a million times",
                   "Nest fewer machines: Godot runs each level several times to enter it.");
}

}  // namespace gaitkeeper::sim::godot
