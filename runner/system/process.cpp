#include "runner/system/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

extern char** environ;

namespace gaitkeeper::runner {
namespace {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

std::string contents_of(std::FILE* file) {
  std::string text;
  std::array<char, 16384> chunk{};
  std::rewind(file);
  while (const std::size_t size = std::fread(chunk.data(), 1, chunk.size(), file)) {
    text.append(chunk.data(), size);
  }
  return text;
}

}  // namespace

ProcessOutput capture_process(const std::vector<std::string>& arguments) {
  const auto failure = [&](int code) {
    return ProcessOutput{
        -1, "",
        fmt::format("cannot run {}: {}", arguments[0], std::generic_category().message(code))};
  };
  // Unlike pipes, files cannot fill up and stall the child.
  const std::unique_ptr<std::FILE, FileCloser> out(std::tmpfile());
  const std::unique_ptr<std::FILE, FileCloser> err(std::tmpfile());
  if (!out || !err) return failure(errno);

  std::vector<std::string> words = arguments;
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(err.get()), STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  pid_t child = 0;
  const int code = posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (code != 0) return failure(code);

  int status = 0;
  while (::waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return failure(errno);
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents_of(out.get()),
          contents_of(err.get())};
}

}  // namespace gaitkeeper::runner
