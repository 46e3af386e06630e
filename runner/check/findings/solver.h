#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "sim/model/rule.h"

namespace gaitkeeper::runner::findings {

/// A rule that must pass, or fail.
struct Demand {
  sim::Index rule{};
  bool passes{true};
};

/// What a comparison tests: an operand and `kNone`, or the difference between two.
using Tested = std::pair<sim::Index, sim::Index>;

[[nodiscard]] Tested tested_by(const sim::Rules& rules, sim::Index comparison);

/// Searches for values that meet demands. It takes operands to be independent, so `Impossible` is
/// a proof, while `Possible` may rest on values that never occur together.
class Solver {
 public:
  enum class Answer : std::uint8_t { Possible, Impossible, Unknown };

  explicit Solver(const sim::Rules& rules) : rules_(&rules) {}

  /// `Unknown` when this question, or all so far, took too long.
  [[nodiscard]] Answer solve(const std::vector<Demand>& demands);
  [[nodiscard]] bool impossible(const std::vector<Demand>& demands) {
    return solve(demands) == Answer::Impossible;
  }
  /// Whether its constants alone decide it: `false and hit`.
  [[nodiscard]] bool is_constantly_false(sim::Index rule);
  /// What made the last answer `Possible`, if this played a part.
  [[nodiscard]] std::optional<double> example(const Tested& tested) const;
  [[nodiscard]] bool exhausted() const { return total_steps_left_ <= 0; }

 private:
  struct Unknown {
    Tested tested;
    std::vector<double> candidates;
  };
  enum class Truth : std::uint8_t { False, Open, True };

  void gather_unknowns(const std::vector<Demand>& demands);
  bool search(const std::vector<Demand>& demands, std::size_t next);
  Truth evaluate(sim::Index rule);

  const sim::Rules* rules_;
  std::vector<Unknown> unknowns_;
  std::map<Tested, double> values_;
  std::int64_t steps_left_{};
  std::int64_t total_steps_left_{10'000'000};
};

}  // namespace gaitkeeper::runner::findings
