#include "runner/check/lint/targets.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <optional>

#include "runner/load/godot/scene/animation_tree.h"
#include "runner/load/yaml/node.h"
#include "runner/system/files.h"

namespace gaitkeeper::runner {
namespace {

namespace fs = std::filesystem;

/// Whoever loads the file for its content reports the error.
std::optional<yaml::Node> peek_yaml(const fs::path& path) {
  try {
    return yaml::load(path);
  } catch (const sim::InputError&) {
    return std::nullopt;
  }
}

/// A graph that is not named `*.graph.yaml` is still one when it is named outright.
bool holds_graph(const fs::path& path) {
  if (is_graph_file(path)) return true;
  if (!fs::is_regular_file(path) || !is_scenario_file(path)) return false;
  const std::optional<yaml::Node> document = peek_yaml(path);
  return document && (document->find("root") != nullptr || document->find("godot") != nullptr);
}

bool has_animation_tree(const fs::path& scene) {
  try {
    return !godot::list_animation_trees(scene, {}).empty();
  } catch (const sim::InputError&) {
    return false;
  }
}

/// A scene that inherits or instances a tree only overrides its properties.
bool declares_animation_tree(const fs::path& scene) {
  std::ifstream file(scene);
  bool sets_parameters = false;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("tree_root = ") ||
        (line.starts_with("[node ") && line.find("type=\"AnimationTree\"") != std::string::npos)) {
      return true;
    }
    sets_parameters |= line.starts_with("parameters/");
  }
  // Audio players have parameters too.
  return sets_parameters && has_animation_tree(scene);
}

bool refers_to(const fs::path& scene, const fs::path& other) {
  const std::string ending = '/' + other.filename().string() + '"';
  std::ifstream file(scene);
  for (std::string line; std::getline(file, line) && !line.starts_with("[node ");) {
    if (line.starts_with("[ext_resource ") && line.find(ending) != std::string::npos) return true;
  }
  return false;
}

struct FolderContents {
  std::vector<fs::path> graphs;
  std::vector<fs::path> other_scenes;
  bool has_scenarios{};
};

FolderContents scan_folder(const fs::path& folder) {
  FolderContents contents;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied),
       end;
       entry != end; ++entry) {
    const fs::path& path = entry->path();
    if (path.filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      contents.has_scenarios = contents.has_scenarios || is_scenario_file(path);
      const bool is_yaml = path.extension() == ".yaml" || path.extension() == ".yml";
      if (is_yaml ? is_graph_file(path)
                  : path.extension() == ".tscn" && declares_animation_tree(path)) {
        contents.graphs.push_back(path);
      } else if (path.extension() == ".tscn") {
        contents.other_scenes.push_back(path);
      }
    }
  }
  std::sort(contents.graphs.begin(), contents.graphs.end());
  std::sort(contents.other_scenes.begin(), contents.other_scenes.end());
  return contents;
}

}  // namespace

void LintTargets::add(const std::string& argument) {
  const fs::path path = argument;
  if (fs::is_directory(path)) {
    // Beside a suite's own folders there may be anything, such as a build or a whole game.
    const bool is_suite =
        fs::is_directory(path / "scenarios") && !fs::exists(path / "project.godot");
    const FolderContents contents = scan_folder(is_suite ? path / "scenarios" : path);
    found_graphs.insert(found_graphs.end(), contents.graphs.begin(), contents.graphs.end());
    other_scenes.insert(other_scenes.end(), contents.other_scenes.begin(),
                        contents.other_scenes.end());
    if (!contents.has_scenarios && !contents.graphs.empty()) return;
    if (!contents.has_scenarios) {
      throw sim::InputError(
          {}, fmt::format("there is nothing to check in '{}'", display_path(path)),
          "It has no scenario, no *.graph.yaml and no .tscn with an AnimationTree.");
    }
  } else if (holds_graph(path)) {
    named_graphs.push_back(path);
    return;
  }
  for (ScenarioFile& file : find_scenarios({argument})) scenarios.push_back(std::move(file));
}

std::vector<fs::path> LintTargets::scenes_using(const fs::path& scene) const {
  std::vector<fs::path> users = other_scenes;
  std::erase_if(users, [&](const fs::path& other) { return !refers_to(other, scene); });
  return users;
}

bool is_graph_fragment(const fs::path& path) {
  if (path.extension() != ".yaml" && path.extension() != ".yml") return false;
  const std::optional<yaml::Node> document = peek_yaml(path);
  return document && document->find("root") == nullptr && document->find("godot") == nullptr;
}

}  // namespace gaitkeeper::runner
