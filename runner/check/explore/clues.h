#pragma once

#include <memory>
#include <vector>

#include "runner/scenario/condition.h"
#include "runner/scenario/scenario.h"

namespace gaitkeeper::runner::explore {

/// The terms of an expectation or a rule. A tick that meets more of them is nearer the goal, so a
/// search can collect them one at a time.
struct Clue {
  struct Term {
    std::shared_ptr<const Condition> condition;
    bool wanted{};
  };

  std::vector<Term> terms;
  sim::Index machine{sim::kNone};  ///< `kNone` for an expectation.
  sim::Index index{};              ///< The transition or expectation.
};

/// One for each expectation, in order, then for the transitions. Terms that a frame cannot answer
/// are left out.
[[nodiscard]] std::vector<Clue> find_clues(const Scenario& scenario);

class ClueWatch {
 public:
  explicit ClueWatch(const Clue& clue);

  /// A bit for each term that is as wanted.
  [[nodiscard]] std::uint32_t observe(const sim::Frame& frame, const sim::Controls& controls);

 private:
  const Clue* clue_;
  std::vector<ConditionWatch> watches_;
};

}  // namespace gaitkeeper::runner::explore
