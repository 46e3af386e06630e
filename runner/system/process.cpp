#include "runner/system/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <string_view>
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

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

void inherit_environment(std::vector<std::string>& variables) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view inherited = *entry;
    const std::string_view name = inherited.substr(0, inherited.find('=') + 1);
    if (std::none_of(variables.begin(), variables.end(),
                     [&](const std::string& own) { return own.starts_with(name); })) {
      variables.emplace_back(inherited);
    }
  }
}

}  // namespace

ProcessOutput capture_process(const std::vector<std::string>& arguments,
                              std::vector<std::string> variables) {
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
  inherit_environment(variables);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(err.get()), STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  pid_t child = 0;
  const int code = posix_spawnp(&child, words[0].c_str(), &actions, nullptr,
                                pointers_to(words).data(), pointers_to(variables).data());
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
