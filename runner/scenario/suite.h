#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gaitkeeper::runner {

/// Where a scenario and its golden live. Paths are absolute, and come from the file's place alone:
/// nothing written in a file can move a golden.
struct ScenarioFile {
  std::filesystem::path path;
  /// `a/b` for `scenarios/a/b.yaml`. Outside a suite, the path as messages show it, less `.yaml`.
  std::string name;
  /// `golden/a/b.trace`. Outside a suite, `golden/b.trace` in the scenario's own folder.
  std::filesystem::path golden;
  /// The folder that holds `scenarios/` and `golden/`; empty outside a suite.
  std::filesystem::path suite;
};

[[nodiscard]] bool is_yaml_file(const std::filesystem::path& path);
/// `*.graph.yaml` and the files of every source format, by name alone.
[[nodiscard]] bool is_graph_file(const std::filesystem::path& path);
/// Any other YAML file but settings.
[[nodiscard]] bool is_scenario_file(const std::filesystem::path& path);

/// A folder's `gaitkeeper.yaml` and `gaitkeeper.yml`, in capitals or not, in the order they apply.
[[nodiscard]] std::vector<std::filesystem::path> find_settings(const std::filesystem::path& folder);

/// The suite at or above a folder.
[[nodiscard]] std::optional<std::filesystem::path> find_suite(const std::filesystem::path& folder);

/// The file need not exist.
[[nodiscard]] ScenarioFile locate_scenario(const std::filesystem::path& path);

/// The scenarios that PATH arguments mean, each once, by suite and name. An argument is a file, a
/// folder, a suite, a golden, or a name in the working directory's suite; none means that suite.
/// Throws for an argument that selects nothing.
[[nodiscard]] std::vector<ScenarioFile> find_scenarios(const std::vector<std::string>& paths);

/// For a command that takes one SCENARIO: a file, or a name in the working directory's suite.
[[nodiscard]] ScenarioFile find_scenario(const std::string& path);

/// The `*.graph.yaml` files in and below a folder, sorted.
[[nodiscard]] std::vector<std::filesystem::path> find_graphs(const std::filesystem::path& folder);

/// Goldens that belong to none of the suite's scenarios, sorted. None is a live golden under
/// another name, or lies in a linked folder, so each can be deleted.
[[nodiscard]] std::vector<std::filesystem::path> find_orphans(const std::filesystem::path& suite);

/// The same, but throws if one's scenario may lie behind a broken link, as to a missing submodule.
[[nodiscard]] std::vector<std::filesystem::path> find_certain_orphans(
    const std::filesystem::path& suite);

}  // namespace gaitkeeper::runner
