#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "runner/load/godot/resource/store.h"
#include "runner/load/godot/scene/locator.h"
#include "sim/base/finding.h"

namespace gaitkeeper::runner::godot {

/// A model that went through our counterpart of Godot's importer.
struct ImportedModel {
  std::vector<std::filesystem::path> files;  ///< Itself, then the buffers of a `.gltf`.
  const Resource* settings{};
  std::map<std::string, const Link*> saved_clips;  ///< By the path or uid in its settings.
};

/// Reads each file of a Godot project once, when it is first needed.
class Project {
 public:
  explicit Project(const std::filesystem::path& first_file) : locator_(first_file) {}
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;

  const Resource& load(const std::filesystem::path& file, const sim::Source& named_at);

  [[nodiscard]] Locator& locator() { return locator_; }
  [[nodiscard]] const std::vector<std::filesystem::path>& files_read() const { return read_; }
  [[nodiscard]] const std::vector<sim::Finding>& findings() const { return findings_; }
  /// Null unless `resource` came from a model.
  [[nodiscard]] const ImportedModel* model_of(const Resource& resource) const;

 private:
  FileContext context_for(const std::filesystem::path& file);
  const Resource& follow(const Reference& reference, const std::filesystem::path& owner);
  std::string read(const std::filesystem::path& file, const sim::Source& named_at);
  const Resource& load_model(const std::filesystem::path& file, const sim::Source& named_at);

  Store store_;
  Locator locator_;
  std::map<std::filesystem::path, const Resource*> loaded_;  ///< Null while being read.
  std::map<std::string, ImportedModel> models_;              ///< By the name in their sources.
  std::vector<std::filesystem::path> read_;
  std::vector<sim::Finding> findings_;
};

}  // namespace gaitkeeper::runner::godot
