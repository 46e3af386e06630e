#include <fmt/core.h>

#include "runner/check/explore/levers.h"
#include "runner/check/findings/findings.h"
#include "runner/check/findings/wording.h"
#include "runner/scenario/scenario.h"
#include "sim/base/suggest.h"

namespace gaitkeeper::runner {
namespace {

/// A scenario may be about movement alone, whatever the graph does.
bool checks_movement(const Scenario& scenario) {
  if (!scenario.catalog().has_movement) return false;
  if (scenario.settings.record.movement || !scenario.settings.feet.empty()) return true;
  for (const Expectation& expectation : scenario.expectations) {
    if (expectation.condition == nullptr) continue;
    for (const char* word :
         {"speed", "velocity", "acceleration", "position", "yaw", "on_ground", "crouch", "move"}) {
      if (expectation.text.find(word) != std::string::npos) return true;
    }
  }
  return false;
}

sim::Finding unused_input(const InputChannel& channel, const std::string& remedy) {
  return {sim::FindingCode::UnusedInput, channel.source,
          fmt::format("'{}' is set, but nothing in the graph reads it", channel.name), remedy};
}

std::string remedy_for_unread(const InputChannel& channel, const sim::Catalog& catalog) {
  for (const sim::MachineInfo& machine : catalog.machines) {
    for (const sim::TransitionInfo& edge : machine.transitions) {
      const bool ignores_its_rule = edge.on_request || edge.disabled;
      if (!ignores_its_rule || !explore::mentions(edge.rule, channel.name)) continue;
      return fmt::format(
          "{} ({}) names it, but Godot reads a rule only if the Advance Mode is Auto.",
          findings::edge_name(machine, edge.from, edge.to), to_string(edge.source));
    }
  }
  std::vector<std::string> read;
  for (const sim::VariableInfo& variable : catalog.variables) {
    if (variable.read && variable.settable) read.push_back(variable.name);
  }
  if (channel.variable == sim::kNone) {
    if (const auto meant = sim::nearest_name(channel.name, read)) {
      return fmt::format("Did you mean '{}'?", *meant);
    }
  }
  return "Remove it from the timeline, or use it in the rule or node that should depend on it.";
}

}  // namespace

Findings input_findings(const Scenario& scenario, const sim::Model& model) {
  const sim::Catalog& catalog = model.catalog();
  Findings found;
  const std::vector<InputChannel>& channels = scenario.timeline.channels;
  for (sim::Index i = 0; i < sim::count(channels); ++i) {
    const InputChannel& channel = channels[i];
    if (i >= InputChannel::kFirstParameter) {
      if (channel.variable != sim::kNone && catalog.variables[channel.variable].read) continue;
      found.push_back(unused_input(channel, remedy_for_unread(channel, catalog)));
    } else if (channel.source.line > 0 &&
               sim::index_of(catalog.controls_read, channel.name) == sim::kNone &&
               !checks_movement(scenario)) {
      found.push_back(unused_input(
          channel, "Remove it from the timeline, or have the graph read the movement it causes."));
    }
  }
  return found;
}

}  // namespace gaitkeeper::runner
