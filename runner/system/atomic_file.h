#pragma once

#include <filesystem>
#include <string_view>

namespace gaitkeeper::runner {

/// Replaces a file all at once, so that it is wholly old or wholly new whenever the process dies
/// and whoever else writes it. Makes the folders on the way. Failures throw `InputError`.
class AtomicFile {
 public:
  /// A symbolic link at `path` is replaced, not followed.
  explicit AtomicFile(std::filesystem::path path);
  /// Without `commit`, nothing is left behind.
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  void commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path draft_;
  int descriptor_{-1};
};

/// Removes the drafts that killed processes left in a folder.
void remove_abandoned_drafts(const std::filesystem::path& folder);

/// Whether writing there replaces nothing: a pipe, a terminal, `/dev/null`, or `/dev/stdout`
/// wherever that leads.
[[nodiscard]] bool is_stream(const std::filesystem::path& path);

/// Writes a file that the user named. It is atomic for a regular file, follows symbolic links,
/// and also serves for a stream.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Writes a new file, and makes the folders on the way. False if the name is taken, even by a
/// broken link.
[[nodiscard]] bool create_file(const std::filesystem::path& path, std::string_view bytes);

/// Makes a folder that only this user can enter, in the system's place for temporary files.
[[nodiscard]] std::filesystem::path make_temporary_folder(std::string_view prefix);

}  // namespace gaitkeeper::runner
