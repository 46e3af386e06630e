#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runner/check/expect/checker.h"
#include "runner/check/explore/clues.h"
#include "runner/check/explore/explore.h"
#include "runner/check/explore/levers.h"
#include "runner/check/findings/watcher.h"

namespace gaitkeeper::runner::explore {

/// What stays the same throughout a search.
struct Ground {
  Scenario scenario;  ///< With only the expectations and budgets that are to be broken.
  Levers levers;
  Goals goals;
  sim::Ticks horizon{};
  std::vector<Clue> clues;
};

/// Something that one step showed.
struct Sighting {
  Quarry quarry{};
  sim::Index machine{sim::kNone};
  sim::Index index{sim::kNone};  ///< The transition or expectation; or the depth.
  sim::Finding finding;          ///< For the others too: where it is written, and what to say.

  /// Whether this is `wanted` again. A deeper stack will do for a shallower one.
  [[nodiscard]] bool shows(const Sighting& wanted) const;
};

/// Inputs that lead to a sighting in the last of `ticks`.
struct Witness {
  Sighting sighting;
  Actions actions;
  sim::Ticks ticks{};
};

/// A character under a search's hands, and what watches it. A copy is a snapshot.
class Rig {
 public:
  explicit Rig(const Ground& ground);
  Rig(const Rig& other);
  Rig& operator=(const Rig&) = delete;

  void pull(const Action& action);
  /// One step. Returns what it showed for the first time in this run, and each transition.
  const std::vector<Sighting>& step();

  [[nodiscard]] sim::Ticks next_tick() const { return next_tick_; }
  /// After an error there is no frame, and no next step.
  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] const sim::Frame& frame() const { return character_->frame(); }
  [[nodiscard]] const sim::Controls& controls() const { return controls_; }
  [[nodiscard]] const sim::Value& value_of(sim::Index lever) const { return values_[lever]; }

 private:
  void look();

  /// A state that follows a button or a stick which is being mashed is not flickering.
  struct Mashing {
    std::vector<sim::Ticks> free_from;  ///< By lever: when it can be pulled again in good faith.
    sim::Ticks until{};
    bool flickered{};
  };

  /// A weight that follows a number which the search has just stepped is not popping.
  struct Dialling {
    sim::Ticks until{};
    bool popped{};
  };

  const Ground* ground_;
  std::optional<FindingWatcher> watcher_;
  std::unique_ptr<sim::Character> character_;
  ExpectationChecker checker_;
  std::vector<sim::Value> values_;
  sim::Controls controls_;  ///< Of the last step.
  sim::Ticks next_tick_{};
  int deepest_{};
  bool stopped_{};
  Mashing mashing_;
  Dialling dialling_;
  std::vector<Sighting> sightings_;
};

/// Plays the actions from the start, for at most `ticks`, until they show what is wanted.
[[nodiscard]] std::optional<Witness> replay(const Ground& ground, Actions actions, sim::Ticks ticks,
                                            const Sighting& wanted);

/// Fewer actions, sooner and with rounder numbers, that show the same.
[[nodiscard]] Witness shrink(const Ground& ground, Witness witness);

/// The witness as a scenario that runs from `folder`.
[[nodiscard]] Discovery write_up(const Ground& ground, const Witness& witness,
                                 const std::filesystem::path& folder);

}  // namespace gaitkeeper::runner::explore
