#pragma once

#include <filesystem>
#include <string>
#include <vector>

/// Runs scenarios from your own tests. It needs C++17, and any thread may call it.
///
///     const gaitkeeper::Result result = gaitkeeper::run_scenario("scenarios/stop.yaml");
///     EXPECT_TRUE(result.passed) << result.report;
namespace gaitkeeper {

struct Options {
  /// Without it, only the scenario's expectations and budgets count.
  bool compare_golden{true};
  /// Findings fail the scenario too, as with `gaitkeeper run --strict`.
  bool strict{false};
};

struct Result {
  bool passed{false};
  /// The scenario, its graph or its golden could not be read.
  bool bad_input{false};
  /// What went wrong and what was found, as `gaitkeeper run` words it. The wording may change.
  std::string report;
  /// The code of each finding that `allow` does not name, such as "flicker".
  std::vector<std::string> findings;
};

/// Does what `gaitkeeper run SCENARIO` does. It writes no file, and reports bad input in the
/// result.
[[nodiscard]] Result run_scenario(const std::filesystem::path& scenario,
                                  const Options& options = {});

/// The scenarios of a suite or folder, as absolute paths in a stable order. Throws
/// `std::runtime_error` if there are none, so that a wrong path cannot pass as an empty suite.
[[nodiscard]] std::vector<std::filesystem::path> list_scenarios(
    const std::filesystem::path& folder);

}  // namespace gaitkeeper
