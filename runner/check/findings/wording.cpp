#include "runner/check/findings/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace gaitkeeper::runner::findings {

std::string edge_name(const sim::MachineInfo& machine, sim::Index from, sim::Index to) {
  const auto name = [&](sim::Index state) {
    return state == sim::kNone ? std::string("(none)") : machine.states[state].name;
  };
  return name(from) + " → " + name(to);
}

std::string edge_name(const sim::MachineInfo& machine, sim::Index transition) {
  const sim::TransitionInfo& edge = machine.transitions[transition];
  return edge_name(machine, edge.from, edge.to);
}

std::string rule_text(const sim::TransitionInfo& transition) {
  std::string line;
  for (const char c : transition.rule) {
    const bool blank = c == ' ' || c == '\n' || c == '\r' || c == '\t';
    if (!blank) {
      line += c;
    } else if (!line.empty() && line.back() != ' ') {
      line += ' ';
    }
  }
  if (line.ends_with(' ')) line.pop_back();
  if (line.empty()) return transition.automatic ? "at the clip's end" : "no rule";
  return "`" + line + "`";
}

std::string in_machine(const sim::Catalog& catalog, const sim::MachineInfo& machine) {
  return catalog.machines.size() > 1 ? fmt::format(" in machine '{}'", machine.name) : "";
}

std::string listed(const std::vector<std::string>& items) {
  constexpr std::size_t kMostShown = 8;
  const std::size_t shown = std::min(items.size(), kMostShown);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  if (shown < items.size()) text += fmt::format(" and {} more", items.size() - shown);
  return text;
}

const sim::Source& place_of(const sim::Source& source, const sim::Catalog& catalog) {
  return source.line > 0 ? source : catalog.source;
}

DropText explain_drop(const sim::Event& drop, sim::Engine engine) {
  const bool godot = engine == sim::Engine::Godot;
  if (drop.reason == sim::DropReason::Skipped) {
    return {
        "the clip's time steps over it without firing it",
        "Move the key a tick's length away from the clip's ends, or signal it from the script."};
  }
  if (drop.reason == sim::DropReason::SyncFollower) {
    if (godot) return {"`sync` keeps its clip running without weight", ""};
    return {"its player follows the leader of its sync group",
            "Set `on_follower: true` if it must fire there too."};
  }
  if (godot) {
    return {"the clip plays, but its method track has no weight",
            "A filter that lists the method track gives it to the layer; otherwise the base keeps "
            "it. Change the filter, or move the key clear of the fade."};
  }
  return {drop.weight > 0 ? fmt::format("its weight is {:.3g}, below the threshold of {:g}",
                                        drop.weight, drop.threshold)
                          : "the clip reaches it just as its weight falls to 0",
          "Lower this notify's `threshold`, move it clear of the crossfade, or shorten the "
          "crossfade."};
}

sim::Finding ambiguous_exits(const sim::Catalog& catalog, const sim::MachineInfo& machine,
                             sim::Index winner, sim::Index loser, const std::string& when) {
  const sim::TransitionInfo& won = machine.transitions[winner];
  const sim::TransitionInfo& lost = machine.transitions[loser];
  const std::string clash =
      won.rule.empty() && lost.rule.empty()
          ? "neither has a rule"
          : fmt::format("{} and {} both pass{}", rule_text(lost), rule_text(won), when);
  return {sim::FindingCode::AmbiguousTransition, place_of(lost.source, catalog),
          fmt::format("{} ties with {}{}: {} at priority {}, and {} wins only "
                      "by being declared {}",
                      edge_name(machine, loser), edge_name(machine, winner),
                      in_machine(catalog, machine), clash, won.priority,
                      machine.states[won.to].name, machine.last_declared_wins ? "last" : "first"),
          "Give the exit that should win a lower priority number, or make the rules exclude each "
          "other."};
}

}  // namespace gaitkeeper::runner::findings
