#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gaitkeeper::runner::verify {

/// The user's Godot. Failures throw `InputError`.
class Engine {
 public:
  /// Checks that it runs, and is a version that has what play.gd needs.
  explicit Engine(std::string binary);

  /// As `--version` prints it.
  [[nodiscard]] const std::string& version() const { return version_; }

  /// Runs it headless on `project`, with its own settings and caches in `home`.
  void run(const std::filesystem::path& project, const std::filesystem::path& home,
           const std::vector<std::string>& arguments);

  /// The last errors that it printed, after a line break; empty if there were none.
  [[nodiscard]] const std::string& complaints() const { return complaints_; }

 private:
  std::string binary_;
  std::string version_;
  std::string complaints_;
};

}  // namespace gaitkeeper::runner::verify
