#include "runner/report/starter/starter.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "runner/check/findings/findings.h"
#include "runner/load/yaml/write.h"
#include "runner/report/starter/guesses.h"
#include "runner/scenario/playback.h"

namespace gaitkeeper::runner {
namespace {

constexpr std::size_t kMostStarterEntries = 24;
constexpr std::size_t kMostStatesVisited = 8;
constexpr std::size_t kMostNamesListed = 40;
constexpr double kSecondsAnEntry = 1;

/// Each is a timeline entry without its time.
using Actions = std::vector<std::string>;

void add_controls(Actions& actions, const sim::Catalog& catalog) {
  const auto reads = [&](std::string_view control) {
    return sim::index_of(catalog.controls_read, control) != sim::kNone;
  };
  if (reads("move"))
    actions.insert(actions.end(), {"move: [1, 0]", "move: [-1, 0]", "move: [0, 0]"});
  if (reads("yaw")) actions.emplace_back("yaw: 90, over: 0.5s");
  if (reads("jump")) actions.emplace_back("jump: true");
  if (reads("crouch")) actions.emplace_back("crouch: true, for: 0.5s");
}

/// A value that is likely to make something happen, as YAML.
std::optional<std::string> other_value(const sim::VariableInfo& variable,
                                       const std::vector<Threshold>& thresholds) {
  const sim::Value& initial = variable.initial;
  for (const std::string& choice : variable.choices) {
    if (sim::Value::text(choice) != initial) return yaml::to_scalar(choice);
  }
  std::optional<double> highest;
  for (const Threshold& threshold : thresholds) {
    if (threshold.operand == variable.name) highest = threshold.value;
  }
  if (initial.kind == sim::ValueKind::Bool) return initial.data.x == 0 ? "true" : "false";
  if (initial.kind == sim::ValueKind::Vector2) return "[0, 1]";
  if (initial.kind == sim::ValueKind::Vector3) return "[0, 0, 1]";
  if (highest) return fmt::format("{}", std::floor(*highest) + 1);
  if (initial.is_number())
    return initial.data.x == 1 && initial.kind == sim::ValueKind::Number ? "0.5" : "1";
  return std::nullopt;
}

std::string set_text(const std::string& name, const std::string& value) {
  return fmt::format("set: {{{}: {}}}", yaml::to_scalar(name), value);
}

void add_parameters(Actions& actions, const sim::Catalog& catalog) {
  const std::vector<Threshold> thresholds = rule_thresholds(catalog);
  for (const sim::VariableInfo& variable : catalog.variables) {
    const std::optional<std::string> value = other_value(variable, thresholds);
    if (!variable.settable || !variable.read || !value || is_script_input(variable)) continue;
    // Godot takes a request and clears it by itself.
    const bool request = catalog.engine == sim::Engine::Godot && variable.name.ends_with("request");
    actions.push_back(set_text(variable.name, *value) + (request ? "" : ", for: 0.5s"));
  }
}

/// Requests for the states that no rule leads to.
void add_travels(Actions& actions, const sim::Catalog& catalog) {
  for (const sim::MachineInfo& machine : catalog.machines) {
    if (!machine.takes_requests || machine.parent != sim::kNone) continue;
    std::size_t visited = 0;
    for (sim::Index s = 0; s < sim::count(machine.states) && visited < kMostStatesVisited; ++s) {
      const auto leads_here = [&](const sim::TransitionInfo& edge) {
        return edge.to == s && !edge.on_request && !edge.disabled;
      };
      if (machine.states[s].junction ||
          std::any_of(machine.transitions.begin(), machine.transitions.end(), leads_here)) {
        continue;
      }
      ++visited;
      actions.push_back(fmt::format("travel: {{machine: {}, to: {}}}",
                                    yaml::to_scalar(machine.name),
                                    yaml::to_scalar(machine.states[s].name)));
    }
  }
}

std::string timeline_text(const std::vector<Guess>& guesses, const Actions& actions) {
  const auto time_of = [](std::size_t entry) {
    return (static_cast<double>(entry) + 0.5) * kSecondsAnEntry;
  };
  std::string text = fmt::format("duration: {}s\n", time_of(actions.size()) + 1.5);
  if (!actions.empty() || !guesses.empty()) text += "timeline:\n";
  if (!guesses.empty())
    text += "  # What the game's script would answer. The types are guessed from the rules.\n";
  for (const Guess& guess : guesses) {
    text += fmt::format("  - {{at: 0s, {}}}\n", set_text(guess.name, guess.at_rest));
  }
  for (std::size_t i = 0; i < actions.size(); ++i) {
    text += fmt::format("  - {{at: {}s, {}}}\n", time_of(i), actions[i]);
  }
  return text;
}

std::string advice_text(const sim::Catalog& catalog) {
  std::string text = "# expect:  # What must hold even after a difference is approved.\n";
  text += "#   - {always: depth <= 2}\n";
  std::size_t listed = 0;
  for (const sim::VariableInfo& variable : catalog.variables) {
    if (!variable.settable || !variable.read) continue;
    if (listed == 0) text += "\n# What `set` can set:\n";
    if (++listed > kMostNamesListed) return text + "#   and more\n";
    text += fmt::format("#   {}\n", yaml::to_scalar(variable.name));
  }
  return text;
}

}  // namespace

std::string starter_scenario(Loader& loader, const std::filesystem::path& path,
                             const std::filesystem::path& graph, const std::string& tree) {
  const auto model = loader.model(graph, tree);
  const sim::Catalog& catalog = model->catalog();
  const std::filesystem::path relative =
      std::filesystem::absolute(graph).lexically_normal().lexically_relative(
          std::filesystem::absolute(path).lexically_normal().parent_path());
  std::string head =
      "# Tries the graph's inputs in turn. Copy it for each behaviour that matters.\n";
  head += fmt::format("graph: {}\n", yaml::to_scalar(relative.generic_string()));
  if (!tree.empty()) head += fmt::format("tree: {}\n", yaml::to_scalar(tree));
  const std::vector<Guess> guesses =
      guess_script_inputs(loader.load_text(path, head + "duration: 1f"));
  const auto play = [&](const Actions& actions) {
    const Scenario scenario = loader.load_text(path, head + timeline_text(guesses, actions));
    for (Playback playback(scenario); !playback.done();) playback.advance();
  };

  Actions candidates;
  add_controls(candidates, catalog);
  for (const Guess& guess : guesses) {
    for (const std::string& value : guess.others)
      candidates.push_back(set_text(guess.name, value) + ", for: 0.5s");
  }
  add_parameters(candidates, catalog);
  candidates.resize(std::min(candidates.size(), kMostStarterEntries));
  add_travels(candidates, catalog);  // Last, since a state such as a death may have no way out.
  Actions kept;
  play(kept);
  for (const std::string& candidate : candidates) {
    kept.push_back(candidate);
    try {
      play(kept);
    } catch (const sim::InputError&) {
      kept.pop_back();
    }
  }
  return head + timeline_text(guesses, kept) + advice_text(catalog);
}

}  // namespace gaitkeeper::runner
