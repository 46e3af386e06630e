#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runner/check/coverage/coverage.h"
#include "runner/scenario/scenario.h"

namespace gaitkeeper::runner::explore {

/// What to look for. An input that stops the run with an error always counts.
struct Goals {
  bool expectations{};
  bool findings{};
  bool depth{};
  bool coverage{};
};

struct Progress {
  sim::Ticks ticks{};
  CoverageCount transitions;
  int depth{};
};

struct Options {
  Goals goals;
  std::uint64_t seed{};
  sim::Ticks budget{1'000'000};   ///< Ticks to simulate while searching.
  std::optional<double> horizon;  ///< Seconds that one run may last.
  std::int64_t jobs{};            ///< It changes no result.
  /// For `coverage`: what needs no scenario.
  std::optional<GraphCoverage> covered;
  std::filesystem::path folder{"."};  ///< Where the scenarios will be saved.
  /// Called between rounds; false ends the search.
  std::function<bool(const Progress&)> on_progress;
};

enum class Target : std::uint8_t { Error, Expectation, Finding, Depth, Coverage };

/// Something that was looked for, and the smallest scenario found that shows it.
struct Discovery {
  Target target{};
  std::string description;
  std::string file_stem;
  std::string scenario;  ///< YAML.
  int inputs{};
  sim::Ticks ticks{};
  std::vector<bool> reached;  ///< By coverage goal.
};

struct Report {
  Progress progress;
  std::vector<Discovery> discoveries;  ///< In the order of `Target`.
  /// What it never reached: transitions, and for `coverage` all else that the suite misses too.
  std::vector<CoverageGoal> missed;
  std::vector<std::string> varied;  ///< The inputs that it changed.
  int invariants{};                 ///< The expectations and budgets that it tried to break.
  int more_findings{};              ///< Beyond the first few of each code.
};

/// Whether the scenario has a budget, or an expectation that claims something of every timeline.
[[nodiscard]] bool has_invariants(const Scenario& scenario);

[[nodiscard]] Report explore(const Scenario& scenario, const Options& options);

}  // namespace gaitkeeper::runner::explore
