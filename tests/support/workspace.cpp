#include "tests/support/workspace.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "runner/system/files.h"
#include "tests/support/paths.h"

namespace gaitkeeper::test {

Workspace::Workspace() {
  std::string name = (std::filesystem::temp_directory_path() / "gaitkeeper-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  root_ = std::filesystem::canonical(name) / "work";
  std::filesystem::create_directory(root_);
}

Workspace::~Workspace() {
  std::error_code ignored;
  std::filesystem::remove_all(root_.parent_path(), ignored);
}

std::filesystem::path Workspace::write(const std::filesystem::path& name, std::string_view bytes) {
  std::filesystem::path path = root_ / name;
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

std::string Workspace::read(const std::filesystem::path& name) const {
  return runner::read_file(root_ / name, std::size_t{1} << 30U);
}

ProgramResult Workspace::run(const std::string& arguments) {
  return shell("gaitkeeper " + arguments);
}

ProgramResult Workspace::shell(const std::string& command) {
  // The CI system's own variables would change what the program prints.
  const std::string script = fmt::format(
      "unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY; PATH='{}':\"$PATH\"; cd '{}' && "
      "({}\n) </dev/null >../out 2>../err",
      program_path().parent_path().string(), root_.string(), command);
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../out"), read("../err")};
}

std::string error_from(const std::function<void()>& action) {
  try {
    action();
  } catch (const sim::InputError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace gaitkeeper::test
