#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/graph/compile/builder.h"

namespace gaitkeeper::sim::graph {
namespace {

/// Clips made by hand never put a foot at exactly the same phase.
constexpr double kPhaseSlack = 0.05;

using Phases = std::map<std::string, std::vector<double>>;

Phases phases_in(const Catalog& catalog, const Clip& clip) {
  Phases phases;
  if (clip.length <= 0) return phases;
  for (const Notify& notify : clip.notifies) {
    phases[catalog.notifies[notify.name]].push_back(notify.at / clip.length);
  }
  for (const Marker& marker : clip.markers) {
    phases[catalog.markers[marker.name]].push_back(marker.at / clip.length);
  }
  return phases;
}

/// One of `these` that is near none of `those`.
std::optional<double> stray_phase(const std::vector<double>& these,
                                  const std::vector<double>& those) {
  for (const double phase : these) {
    const auto near = [&](double other) {
      const double apart = std::abs(phase - other);
      return std::min(apart, 1 - apart) <= kPhaseSlack;
    };
    if (std::none_of(those.begin(), those.end(), near)) return phase;
  }
  return std::nullopt;
}

void check_phases(Catalog& catalog, const std::set<Index>& clips, const Source& source) {
  std::map<std::string, std::pair<Index, std::vector<double>>> first_seen;
  for (const Index clip : clips) {
    for (const auto& [name, phases] : phases_in(catalog, catalog.clips[clip])) {
      const auto& [other, expected] = first_seen.try_emplace(name, clip, phases).first->second;
      const std::optional<double> here = stray_phase(phases, expected);
      const std::optional<double> there = stray_phase(expected, phases);
      if (!here && !there) continue;
      catalog.findings.push_back(
          {FindingCode::PhaseMismatch, source,
           fmt::format("'{}' is at phase {:.2f} in '{}' but {:.2f} in '{}', and they are synced",
                       name, there.value_or(expected[0]), catalog.clips[other].name,
                       here.value_or(phases[0]), catalog.clips[clip].name),
           "Shift one clip so that they agree, or sync them by markers in a `sync_group`."});
      return;
    }
  }
}

void check_all_phases(Builder& builder) {
  Graph& graph = builder.graph;
  std::vector<std::set<Index>> by_phase(graph.phase_count);
  std::vector<std::set<Index>> by_group(graph.groups.size());
  std::vector<Source> group_sources(graph.groups.size());
  for (Index i = 0; i < count(graph.players); ++i) {
    const Player& player = graph.players[i];
    for (const Index clip : builder.surveys[i].clips) {
      const bool by_markers = player.follows_markers && graph.clips[clip].markers != 0;
      if (player.phase != kNone && !by_markers) by_phase[player.phase].insert(clip);
      // Markers align a group by themselves, and one-off clips have no common cycle.
      if (player.group != kNone && graph.clips[clip].markers == 0 &&
          graph.catalog.clips[clip].loop) {
        by_group[player.group].insert(clip);
        group_sources[player.group] = player.source;
      }
    }
  }
  for (Index i = 0; i < count(by_phase); ++i) {
    check_phases(graph.catalog, by_phase[i], builder.phase_sources[i]);
  }
  for (Index i = 0; i < count(by_group); ++i) {
    check_phases(graph.catalog, by_group[i], group_sources[i]);
  }
}

/// The play rate, or 1 if it is not known before the run.
double constant_rate(Builder& builder, Index player) {
  const Player& compiled = builder.graph.players[player];
  if (compiled.options.evaluator || compiled.options.ignore_for_auto) return 1;
  double rate = 1;
  for (const Text* text : builder.surveys[player].rates) {
    const expr::Form form = expr::parse_expression(*text).form;
    const bool plain =
        form == expr::Form::Number ||
        (form == expr::Form::Name && builder.graph.catalog.definitions.contains(text->text));
    if (!plain) return 1;
    const Expression factor =
        builder.expression(*text, builder.surveys[player].site, expr::kNumber);
    if (!factor.constant) return 1;
    rate *= builder.graph.program.memory[factor.slot];
  }
  return rate;
}

void note_ignored_rate(Graph& graph, const Branch& branch, double rate) {
  const Machine& machine = graph.machines[branch.machine];
  MachineInfo& info = graph.catalog.machines[branch.machine];
  if (machine.switches.auto_clock == AutoClock::Real && !info.assumes_clock) return;
  for (const Index exit : machine.states[branch.state].exits) {
    TransitionInfo& transition = info.transitions[exit];
    const Expression& trigger = machine.edges[exit].trigger_time;
    // A computed time may well allow for the rate, which only a run can tell.
    if (trigger.present() && !trigger.constant) continue;
    const bool clocks_agree = machine.switches.auto_clock == AutoClock::Clip && rate > 0 &&
                              transition.lead.value_or(0) == 0;
    if (transition.automatic && !clocks_agree) transition.ignored_rate = rate;
  }
}

}  // namespace

void note_choice(Builder& builder, const Expression& by, const Literal& choice) {
  const std::vector<Slot>& slots = builder.compiler.variable_slots();
  const auto index = static_cast<Index>(std::ranges::find(slots, by.slot) - slots.begin());
  if (index == count(slots)) return;
  const VariableInfo& variable = builder.compiler.variables()[index];
  if (variable.initial.kind != choice.value.kind) return;
  Rules& rules = builder.graph.catalog.rules;
  rules.logic("==",
              {rules.variable(index, variable.name), rules.constant(choice.value, choice.text)});
}

void survey_graph(Builder& builder) {
  Graph& graph = builder.graph;
  check_all_phases(builder);
  std::set<Index> drifting;
  for (Index i = 0; i < count(graph.players); ++i) {
    const std::set<Index>& clips = builder.surveys[i].clips;
    Player& player = graph.players[i];
    if (player.first_clip == kNone) {
      // Until a hook chooses one.
      player.first_clip = *clips.begin();
      graph.program.memory[player.self_clip] = symbol_of(graph.catalog.clips[*clips.begin()].name);
    }
    builder.compiler.enter_module(builder.surveys[i].implementation);
    const double rate = constant_rate(builder, i);
    builder.compiler.enter_module(kNone);
    for (Index at = player.branch; at != kNone; at = graph.branches[at].parent) {
      const Branch& branch = graph.branches[at];
      if (branch.machine == kNone) continue;
      std::vector<Index>& known = graph.catalog.machines[branch.machine].states[branch.state].clips;
      for (const Index clip : clips) {
        if (std::find(known.begin(), known.end(), clip) == known.end()) known.push_back(clip);
      }
      if (rate != 1 && drifting.insert(at).second) note_ignored_rate(graph, branch, rate);
    }
  }
  check_automatic_exits(builder);
}

}  // namespace gaitkeeper::sim::graph
