#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "runner/scenario/suite.h"

namespace gaitkeeper::runner {

/// Which scenarios a command is about.
struct Selection {
  std::vector<std::string> paths;
  /// Each is part of a name, or a pattern with `*` and `?` for the whole of one.
  std::vector<std::string> filters;
  std::vector<std::string> excludes;
  std::string shard;  ///< `I/N`, counting from 1; empty is all.

  /// Whether the filters and the shard let a name through. Its shard depends on the name alone.
  [[nodiscard]] bool accepts(const std::string& name) const;
  /// As it would be typed, after a space; empty for the whole suite.
  [[nodiscard]] std::string to_arguments() const;
};

struct Selected {
  std::vector<ScenarioFile> files;  ///< Empty only for a shard.
  std::set<std::filesystem::path> suites;
};

/// Throws if the paths and filters leave nothing.
[[nodiscard]] Selected select_scenarios(const Selection& selection);

/// The orphans of the selected suites. Each is in one shard.
[[nodiscard]] std::vector<std::string> orphans_of(const Selected& selected,
                                                  const Selection& selection);

/// The `golden/` that a scenario's golden is in or below.
[[nodiscard]] std::filesystem::path golden_folder(const ScenarioFile& file);

}  // namespace gaitkeeper::runner
