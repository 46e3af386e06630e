#include "runner/system/atomic_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <string>
#include <utility>

#include "runner/system/files.h"

namespace gaitkeeper::runner {
namespace {

constexpr std::string_view kDraftPrefix = ".gaitkeeper-draft-";

[[noreturn]] void throw_unwritable(const std::filesystem::path& path, int code) {
  const bool full = code == ENOSPC || code == EDQUOT || code == EFBIG;
  throw sim::InputError(
      {display_path(path)},
      fmt::format("cannot write the file: {}", std::generic_category().message(code)),
      full ? "Free some disk space, then try again." : "Check the path and its permissions.");
}

/// Returns 0, or the error.
int write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return 0;
}

/// The lock lasts as long as the writer does, which tells a live draft from an abandoned one.
/// False if the draft was swept away before the lock was taken.
bool claim_draft(int descriptor) {
  ::flock(descriptor, LOCK_EX);
  struct stat status {};
  return ::fstat(descriptor, &status) != 0 || status.st_nlink > 0;
}

}  // namespace

AtomicFile::AtomicFile(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  if (path_.has_parent_path()) std::filesystem::create_directories(path_.parent_path(), error);
  if (error) throw_unwritable(path_, error.value());
  static std::atomic<unsigned> serial{0};
  while (descriptor_ < 0) {
    draft_ = path_.parent_path() / fmt::format("{}{}-{}", kDraftPrefix, ::getpid(), serial++);
    descriptor_ = ::open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0 && errno != EEXIST) throw_unwritable(path_, errno);
    if (descriptor_ >= 0 && !claim_draft(descriptor_)) ::close(std::exchange(descriptor_, -1));
  }
}

AtomicFile::~AtomicFile() {
  if (descriptor_ < 0) return;
  ::unlink(draft_.c_str());
  ::close(descriptor_);
}

void AtomicFile::write(std::string_view bytes) {
  if (const int code = write_all(descriptor_, bytes)) throw_unwritable(path_, code);
}

void AtomicFile::commit() {
  // Some file systems report a full disk only when the data is synced.
  if ((::fsync(descriptor_) != 0 && errno != EINVAL) ||
      std::rename(draft_.c_str(), path_.c_str()) != 0) {
    throw_unwritable(path_, errno);
  }
  ::close(std::exchange(descriptor_, -1));
}

void remove_abandoned_drafts(const std::filesystem::path& folder) {
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (!entry.path().filename().string().starts_with(kDraftPrefix)) continue;
    const int descriptor =
        ::open(entry.path().c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) continue;
    if (::flock(descriptor, LOCK_EX | LOCK_NB) == 0) ::unlink(entry.path().c_str());
    ::close(descriptor);
  }
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code error;
  const auto status = std::filesystem::symlink_status(path, error);
  if (!std::filesystem::exists(status) || std::filesystem::is_regular_file(status)) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
    return;
  }
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor < 0) throw_unwritable(path, errno);
  const int code = write_all(descriptor, bytes);
  ::close(descriptor);
  if (code != 0) throw_unwritable(path, code);
}

}  // namespace gaitkeeper::runner
