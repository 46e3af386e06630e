#include "runner/report/starter/guesses.h"

#include <fmt/core.h>

#include <algorithm>

#include "runner/check/explore/levers.h"
#include "runner/load/yaml/write.h"

namespace gaitkeeper::runner {
namespace {

using explore::Lever;

bool is_compared_with(const sim::Catalog& catalog, const std::string& name, const Guess& member) {
  for (const sim::MachineInfo& machine : catalog.machines) {
    for (const sim::TransitionInfo& edge : machine.transitions) {
      for (const char* comparison : {"==", "!="}) {
        const std::string text = fmt::format("{} {} {}", name, comparison, member.name);
        if (explore::mentions(edge.rule, text)) return true;
      }
    }
  }
  return false;
}

Guess guess_by_type(const Lever& lever, const sim::Symbols& symbols) {
  if (lever.ranged == sim::ValueKind::Vector3) {
    return {lever.name,
            "[0, 0, 0]",
            {fmt::format("[{0}, {0}, {0}]", lever.highest),
             fmt::format("[{0}, {0}, {0}]", lever.lowest)}};
  }
  if (lever.ranged != sim::ValueKind::Null) {
    Guess guess{lever.name, "0", {fmt::format("{}", lever.highest)}};
    if (lever.lowest < 0) guess.others.push_back(fmt::format("{}", lever.lowest));
    return guess;
  }
  Guess guess{lever.name};
  for (const sim::Value& value : lever.favourites) {
    if (value.kind != sim::ValueKind::Text) continue;
    guess.others.push_back(yaml::to_scalar(sim::to_string(value, symbols)));
  }
  if (guess.others.empty()) {
    const bool rests_true = lever.name.ends_with("is_on_floor()");
    return {lever.name, rests_true ? "true" : "false", {rests_true ? "false" : "true"}};
  }
  guess.at_rest = guess.others.back();
  guess.others.pop_back();
  return guess;
}

}  // namespace

std::vector<Guess> guess_script_inputs(const Scenario& scenario) {
  const sim::Catalog& catalog = scenario.catalog();
  const explore::Levers levers = explore::find_levers(scenario, 0);
  std::vector<const Lever*> inputs;
  std::vector<Guess> members;  // Of enums, each with a number of its own.
  for (const Lever& lever : levers.all) {
    if (lever.kind != explore::LeverKind::Set) continue;
    if (!is_script_input(catalog.variables[lever.command.target])) continue;
    // Setting `body.speed` gives `body` a value too.
    const auto is_part = [&](const Lever& other) {
      return other.name.starts_with(lever.name + '.');
    };
    if (std::any_of(levers.all.begin(), levers.all.end(), is_part)) continue;
    if (explore::looks_constant(lever.name)) {
      members.push_back({lever.name, std::to_string(members.size())});
    } else {
      inputs.push_back(&lever);
    }
  }
  std::vector<Guess> guesses = members;
  for (const Lever* lever : inputs) {
    Guess guess{lever->name, "-1"};
    for (const Guess& member : members) {
      if (is_compared_with(catalog, lever->name, member)) guess.others.push_back(member.at_rest);
    }
    guesses.push_back(guess.others.empty() ? guess_by_type(*lever, levers.symbols) : guess);
  }
  return guesses;
}

}  // namespace gaitkeeper::runner
