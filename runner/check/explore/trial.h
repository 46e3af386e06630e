#pragma once

#include <bitset>
#include <memory>
#include <vector>

#include "runner/check/explore/simulation.h"

namespace gaitkeeper::runner::explore {

/// A hash of one fact about a frame, such as "these states at this depth".
using Feature = std::uint32_t;
using FeatureSet = std::bitset<std::size_t{1} << 18U>;

/// A snapshot worth starting from, because it showed something new.
struct Snapshot {
  std::shared_ptr<const Simulation> simulation;
  Actions actions;                  ///< From the start.
  std::vector<sim::Ticks> entered;  ///< When each machine entered its state.
  std::vector<Feature> features;    ///< The new ones.
  std::vector<int> nearness;        ///< By objective: how many of its terms are met.
};

/// What the search has found so far. Trials only read it.
struct Knowledge {
  FeatureSet features;
  std::vector<Witness> witnesses;  ///< Errors, expectations and findings.
  std::vector<Witness> goals;      ///< By coverage goal; `ticks` is 0 until it is reached.
  Witness deepest{{Target::Depth, 0, {}}, {}, 0};

  [[nodiscard]] bool has_reached(sim::Index goal) const { return goals[goal].ticks > 0; }
  [[nodiscard]] bool has_solved(const Objective& objective) const;
  /// Whether an observation after so many ticks is new, or sooner than before.
  [[nodiscard]] bool wants(const Observation& observation, sim::Ticks ticks) const;
  void learn(Witness witness);
};

struct TrialPlan {
  const Snapshot* start{};
  std::uint64_t seed{};
  /// Inputs to change together, since one rule reads them all.
  std::vector<sim::Index> focus;
  bool as_given{};  ///< Plays the scenario's own timeline.
  /// Adds hitches that nobody asked for, so all that counts is a goal not reached before.
  bool last_resort{};
  bool waits{};  ///< Leaves the inputs as they are, so that a clip plays on.
};

struct TrialResult {
  std::vector<Snapshot> snapshots;
  std::vector<Witness> witnesses;
  sim::Ticks ticks{};
};

/// Plays on from a snapshot with random inputs. It depends on its arguments alone.
[[nodiscard]] TrialResult run_trial(const SearchSpace& space, const Knowledge& knowledge,
                                    const TrialPlan& plan);

}  // namespace gaitkeeper::runner::explore
