#include "runner/check/coverage/goals.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "runner/scenario/keys.h"
#include "sim/base/table.h"

namespace gaitkeeper::runner {
namespace {

constexpr sim::Table<GoalKind, GoalTraits> kGoalTraits{{
    {GoalKind::State, "states", "never entered"},
    {GoalKind::Transition, "transitions", "never taken"},
    {GoalKind::Key, "notifies", "never fired"},
    {GoalKind::Clip, "clips", "never played"},
    {GoalKind::OneShot, "one-shots", "never shot"},
    {GoalKind::Input, "inputs", "never chosen"},
    {GoalKind::Case, "cases", "never chosen"},
    {GoalKind::Montage, "montages", "never played"},
    {GoalKind::Section, "sections", "never entered"},
}};
static_assert(sim::has_every_row(kGoalTraits, &GoalTraits::kind));

/// A key's time is a float in Godot, and may round to just past its clip's end.
constexpr double kKeyTimeSlack = 1e-5;

GoalKind goal_kind_of(sim::BranchKind kind) {
  switch (kind) {
    case sim::BranchKind::OneShot:
      return GoalKind::OneShot;
    case sim::BranchKind::Input:
      return GoalKind::Input;
    case sim::BranchKind::Case:
      break;
  }
  return GoalKind::Case;
}

}  // namespace

const GoalTraits& traits_of(GoalKind kind) { return kGoalTraits[static_cast<std::size_t>(kind)]; }

std::string transition_name(const sim::MachineInfo& machine, sim::Index transition) {
  const sim::TransitionInfo& edge = machine.transitions[transition];
  return fmt::format("{}: {} -> {}{}", machine.name, machine.states[edge.from].name,
                     machine.states[edge.to].name, edge.id.empty() ? "" : " (" + edge.id + ")");
}

bool can_fire(const sim::Catalog& catalog, const sim::PlayerInfo& player, const sim::Clip& clip,
              const sim::Notify& key) {
  if (player.silent || key.at < -kKeyTimeSlack || key.at > clip.length + kKeyTimeSlack)
    return false;
  const auto lets_through = [&](sim::Index filter) {
    const std::vector<sim::TrackShare>& tracks = catalog.filters[filter].tracks;
    return std::any_of(tracks.begin(), tracks.end(),
                       [&](const sim::TrackShare& share) { return share.track == key.target; });
  };
  // A key without a target is on no track, so no filter applies to it.
  return key.target.empty() ||
         std::all_of(player.filters.begin(), player.filters.end(), lets_through);
}

CoverageGoals::CoverageGoals(const sim::Catalog& catalog) : catalog_(&catalog) {
  add_machines();
  add_keys();
  add_clips();
  add_branches();
  add_montages();
}

sim::Index CoverageGoals::add(CoverageGoal goal) {
  goals_.push_back(std::move(goal));
  return sim::count(goals_) - 1;
}

void CoverageGoals::add_machines() {
  const std::vector<sim::MachineInfo>& machines = catalog_->machines;
  for (sim::Index m = 0; m < sim::count(machines); ++m) {
    Lookup& goals = states_.emplace_back(machines[m].states.size(), sim::kNone);
    for (sim::Index s = 0; s < sim::count(goals); ++s) {
      const sim::StateInfo& state = machines[m].states[s];
      if (state.junction || !machines[m].wired) continue;
      goals[s] = add({GoalKind::State, m, s, machines[m].name + ": " + state.name, state.source});
    }
  }
  for (sim::Index m = 0; m < sim::count(machines); ++m) {
    Lookup& goals = transitions_.emplace_back(machines[m].transitions.size(), sim::kNone);
    for (sim::Index t = 0; t < sim::count(goals); ++t) {
      const sim::TransitionInfo& edge = machines[m].transitions[t];
      if (edge.disabled || !machines[m].wired) continue;
      goals[t] = add({GoalKind::Transition, m, t, transition_name(machines[m], t), edge.source});
    }
  }
}

void CoverageGoals::add_keys() {
  std::vector<std::vector<const sim::PlayerInfo*>> players_of(catalog_->clips.size());
  for (const sim::PlayerInfo& player : catalog_->players) {
    for (const sim::Index clip : player.clips) players_of[clip].push_back(&player);
  }
  const sim::PlayerInfo own_player;
  for (const sim::MontageInfo& montage : catalog_->montages) {
    players_of[montage.timeline].push_back(&own_player);
  }
  for (sim::Index c = 0; c < sim::count(players_of); ++c) {
    const sim::Clip& clip = catalog_->clips[c];
    Lookup& goals = keys_.emplace_back(clip.notifies.size(), sim::kNone);
    for (sim::Index k = 0; k < sim::count(goals); ++k) {
      const sim::Notify& key = clip.notifies[k];
      const auto fires = [&](const sim::PlayerInfo* p) {
        return can_fire(*catalog_, *p, clip, key);
      };
      if (clip.machine != sim::kNone) {
        const std::string& name = catalog_->notifies[key.name];
        goals[k] = add({GoalKind::Key, c, k,
                        fmt::format("{}: {} {}", clip.name, name, key.occasion), key.source});
        continue;
      }
      if (std::none_of(players_of[c].begin(), players_of[c].end(), fires)) continue;
      goals[k] = add({GoalKind::Key, c, k,
                      fmt::format("{}: {} at {:g} s{}", clip.name, catalog_->notifies[key.name],
                                  key.at, call_text(key)),
                      key.source.file.empty() ? clip.source : key.source});
    }
  }
}

/// A clip that nothing plays is not part of the graph: a model file often has dozens.
void CoverageGoals::add_clips() {
  std::vector<bool> played(catalog_->clips.size());
  for (const sim::PlayerInfo& player : catalog_->players) {
    for (const sim::Index clip : player.clips) played[clip] = true;
  }
  clips_.assign(played.size(), sim::kNone);
  for (sim::Index c = 0; c < sim::count(played); ++c) {
    const sim::Clip& clip = catalog_->clips[c];
    if (played[c]) clips_[c] = add({GoalKind::Clip, sim::kNone, c, clip.name, clip.source});
  }
}

/// A branch is reached when a player in it has weight, so one without clips is out of reach.
void CoverageGoals::add_branches() {
  std::vector<bool> plays(catalog_->branches.size());
  for (const sim::PlayerInfo& player : catalog_->players) {
    if (player.clips.empty()) continue;
    for (const sim::Index branch : player.branches) plays[branch] = true;
  }
  branches_.assign(plays.size(), sim::kNone);
  for (const GoalKind kind : {GoalKind::OneShot, GoalKind::Input, GoalKind::Case}) {
    for (sim::Index b = 0; b < sim::count(plays); ++b) {
      const sim::BranchInfo& branch = catalog_->branches[b];
      if (!plays[b] || goal_kind_of(branch.kind) != kind) continue;
      branches_[b] = add({kind, sim::kNone, b, branch.name, branch.source});
    }
  }
}

void CoverageGoals::add_montages() {
  const std::vector<sim::MontageInfo>& montages = catalog_->montages;
  for (sim::Index m = 0; m < sim::count(montages); ++m) {
    montages_.push_back(add({GoalKind::Montage, m, m, montages[m].name, montages[m].source}));
  }
  for (sim::Index m = 0; m < sim::count(montages); ++m) {
    Lookup& goals = sections_.emplace_back(montages[m].sections.size(), sim::kNone);
    for (sim::Index s = 0; s < sim::count(goals); ++s) {
      const sim::SectionInfo& section = montages[m].sections[s];
      if (section.name.empty()) continue;
      goals[s] =
          add({GoalKind::Section, m, s, montages[m].name + ": " + section.name, section.source});
    }
  }
}

}  // namespace gaitkeeper::runner
