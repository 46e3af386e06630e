#pragma once

#include <bitset>
#include <memory>
#include <vector>

#include "runner/check/explore/rig.h"

namespace gaitkeeper::runner::explore {

/// A hash of one fact about a frame, such as "these states at this depth".
using Feature = std::uint32_t;
using FeatureSet = std::bitset<std::size_t{1} << 18U>;

/// A snapshot worth starting from, because it showed something new.
struct Foothold {
  std::shared_ptr<const Rig> rig;
  Actions actions;                  ///< From the start.
  std::vector<sim::Ticks> entered;  ///< When each machine entered its state.
  std::vector<Feature> features;    ///< The new ones.
  std::vector<int> nearness;        ///< By clue: how many of its terms are met.
};

/// What the search has found so far. Trials only read it.
struct Knowledge {
  FeatureSet features;
  std::vector<Witness> witnesses;                 ///< Errors, expectations and findings.
  std::vector<std::vector<Witness>> transitions;  ///< By machine; `ticks` is 0 until it is taken.
  Witness deepest{{Quarry::Depth, sim::kNone, 0, {}}, {}, 0};

  [[nodiscard]] bool has_solved(const Clue& clue) const;
  /// Whether a sighting after so many ticks is new, or sooner than before.
  [[nodiscard]] bool wants(const Sighting& sighting, sim::Ticks ticks) const;
  void learn(Witness witness);
};

struct TrialPlan {
  const Foothold* start{};
  std::uint64_t seed{};
  /// Levers to pull together, since one rule reads them all.
  std::vector<sim::Index> focus;
  bool as_given{};  ///< Plays the scenario's own timeline.
  /// Adds hitches that nobody asked for, so all that counts is a transition not taken before.
  bool last_resort{};
};

struct TrialResult {
  std::vector<Foothold> footholds;
  std::vector<Witness> witnesses;
  sim::Ticks ticks{};
};

/// Plays on from a foothold with random inputs. It depends on its arguments alone.
[[nodiscard]] TrialResult run_trial(const Ground& ground, const Knowledge& knowledge,
                                    const TrialPlan& plan);

}  // namespace gaitkeeper::runner::explore
