#include "runner/system/atomic_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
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

/// Returns 0, or the error.
int open_and_write(const std::filesystem::path& path, int flags, std::string_view bytes) {
  const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
  if (descriptor < 0) return errno;
  const int code = write_all(descriptor, bytes);
  return ::close(descriptor) != 0 && code == 0 ? errno : code;
}

void make_folders_for(const std::filesystem::path& file) {
  std::error_code error;
  if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path(), error);
  if (error) throw_unwritable(file, error.value());
}

/// Standard output or standard error, if `path` is the system's name for it or a link to that.
std::FILE* own_stream(std::filesystem::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int link = 0; link < kMostLinks && !error; ++link) {
    if (std::error_code absent; equivalent(path.parent_path(), "/dev/fd", absent)) {
      if (path.filename() == "1") return stdout;
      if (path.filename() == "2") return stderr;
    }
    path = path.parent_path() / read_symlink(path, error);
  }
  return nullptr;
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
  make_folders_for(path_);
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

bool is_stream(const std::filesystem::path& path) {
  std::error_code error;
  return is_fifo(path, error) || is_character_file(path, error) || own_stream(path) != nullptr;
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  if (std::FILE* stream = own_stream(path)) {
    // Opening it again would empty a log that the shell appends to.
    std::fflush(stream);
    if (const int code = write_all(::fileno(stream), bytes)) throw_unwritable(path, code);
    return;
  }
  std::error_code error;
  const auto status = std::filesystem::symlink_status(path, error);
  if (!std::filesystem::exists(status) || std::filesystem::is_regular_file(status)) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
  } else if (const int code = open_and_write(path, O_TRUNC, bytes)) {
    throw_unwritable(path, code);
  }
}

bool create_file(const std::filesystem::path& path, std::string_view bytes) {
  make_folders_for(path);
  const int code = open_and_write(path, O_EXCL, bytes);
  if (code == 0 || code == EEXIST) return code == 0;
  ::unlink(path.c_str());
  throw_unwritable(path, code);
}

std::filesystem::path make_temporary_folder(std::string_view prefix) {
  std::error_code error;
  std::string name = (std::filesystem::temp_directory_path(error) / prefix).string() + "XXXXXX";
  if (!error && ::mkdtemp(name.data()) != nullptr) return name;
  throw sim::InputError({}, fmt::format("cannot make the temporary folder '{}'", name),
                        "Free some space there, or set TMPDIR to another folder.");
}

}  // namespace gaitkeeper::runner
