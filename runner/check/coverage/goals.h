#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/model/catalog.h"
#include "sim/model/frame.h"

namespace gaitkeeper::runner {

enum class GoalKind : std::uint8_t {
  State,
  Transition,
  Key,
  Clip,
  OneShot,
  Input,
  Case,
  Montage,
  Section,
  Count
};

struct GoalTraits {
  GoalKind kind{};
  std::string_view plural;  ///< "states".
  std::string_view missed;  ///< "never entered".
};

[[nodiscard]] const GoalTraits& traits_of(GoalKind kind);

/// One thing that scenarios should reach.
struct CoverageGoal {
  GoalKind kind{};
  sim::Index owner{sim::kNone};  ///< A state's or transition's machine, a key's clip, or a montage.
  sim::Index index{};            ///< In its owner; otherwise in the catalog's clips or branches.
  std::string name;              ///< `main: Run`, `main: Idle -> Run`, `run: foot_l at 0.05 s`.
  sim::Source source;
};

/// `main: Idle -> Run`, with its `id` if it has one.
[[nodiscard]] std::string transition_name(const sim::MachineInfo& machine, sim::Index transition);

/// Whether a player fires one of its clip's keys when it passes it with enough weight.
[[nodiscard]] bool can_fire(const sim::Catalog& catalog, const sim::PlayerInfo& player,
                            const sim::Clip& clip, const sim::Notify& key);

/// All that a graph can reach. The catalog must outlive it.
class CoverageGoals {
 public:
  explicit CoverageGoals(const sim::Catalog& catalog);

  /// By kind, and then in the catalog's order.
  [[nodiscard]] const std::vector<CoverageGoal>& all() const { return goals_; }

  /// Calls `visit` with the position in `all()` of each goal that the frame reaches, perhaps twice.
  template <typename Visit>
  void for_each_reached(const sim::Frame& frame, const Visit& visit) const {
    const auto reach = [&](const Lookup& goals, sim::Index index) {
      if (index != sim::kNone && goals[index] != sim::kNone) visit(goals[index]);
    };
    for (sim::Index m = 0; m < sim::count(frame.machines); ++m)
      reach(states_[m], frame.machines[m].state);
    for (const sim::PlayerFrame& playing : frame.players) {
      reach(clips_, playing.clip);
      for (const sim::Index branch : catalog_->players[playing.player].branches)
        reach(branches_, branch);
    }
    for (const sim::Remark& remark : frame.remarks) {
      if (remark.type == sim::RemarkType::EdgeTaken)
        reach(transitions_[remark.machine], remark.transition);
    }
    for (const sim::Event& event : frame.events) {
      if (event.type == sim::EventType::Transition) {
        reach(states_[event.machine], event.from);
        reach(states_[event.machine], event.to);
      } else if (sim::is_key(event.type) && event.type != sim::EventType::NotifyDropped) {
        reach(keys_[event.clip], event.key);
      } else if (event.type == sim::EventType::MontageStarted) {
        reach(montages_, event.montage);
      } else if (event.type == sim::EventType::MontageSection) {
        reach(sections_[event.montage], event.section);
      }
    }
  }

 private:
  using Lookup = std::vector<sim::Index>;  ///< Each thing's goal, or `kNone`.

  sim::Index add(CoverageGoal goal);
  void add_machines();
  void add_keys();
  void add_clips();
  void add_branches();
  void add_montages();

  const sim::Catalog* catalog_;
  std::vector<CoverageGoal> goals_;
  std::vector<Lookup> states_;  ///< By machine.
  std::vector<Lookup> transitions_;
  std::vector<Lookup> keys_;  ///< By clip.
  Lookup clips_;
  Lookup branches_;
  Lookup montages_;
  std::vector<Lookup> sections_;  ///< By montage.
};

}  // namespace gaitkeeper::runner
