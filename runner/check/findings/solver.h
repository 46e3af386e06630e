#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "runner/check/findings/rules.h"

namespace gaitkeeper::runner::findings {

/// A rule that must pass, or fail.
struct Demand {
  sim::Index term{};
  bool passes{true};
};

/// Searches for values that meet demands. It takes operands to be independent, so `Impossible` is
/// a proof, while `Possible` may rest on values that never occur together.
class Solver {
 public:
  enum class Answer : std::uint8_t { Possible, Impossible, Unknown };

  explicit Solver(Rules& rules) : rules_(&rules) {}

  /// `Unknown` when this question, or all so far, took too long.
  [[nodiscard]] Answer solve(const std::vector<Demand>& demands);
  [[nodiscard]] bool impossible(const std::vector<Demand>& demands) {
    return solve(demands) == Answer::Impossible;
  }
  /// Whether its constants alone decide it: `false and hit`.
  [[nodiscard]] bool is_constantly_false(sim::Index term);
  /// What made the last answer `Possible`, if this operand played a part.
  [[nodiscard]] std::optional<double> example(sim::Index operand) const;
  [[nodiscard]] bool exhausted() const { return total_steps_left_ <= 0; }

 private:
  struct Unknown {
    sim::Index operand{};
    std::vector<double> candidates;
  };
  enum class Truth : std::uint8_t { False, Open, True };

  void gather_unknowns(const std::vector<Demand>& demands);
  bool search(const std::vector<Demand>& demands, std::size_t next);
  Truth evaluate(sim::Index term);

  Rules* rules_;
  std::vector<Unknown> unknowns_;
  std::map<sim::Index, double> values_;
  std::int64_t steps_left_{};
  std::int64_t total_steps_left_{10'000'000};
};

}  // namespace gaitkeeper::runner::findings
