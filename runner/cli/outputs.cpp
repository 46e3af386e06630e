#include "runner/cli/outputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <string>

#include "runner/cli/command.h"
#include "runner/scenario/suite.h"
#include "runner/system/atomic_file.h"
#include "runner/system/files.h"
#include "runner/system/text.h"

namespace gaitkeeper::runner::cli {
namespace {

bool is_earlier_output(const std::filesystem::path& path, const OutputKind& kind) {
  constexpr std::size_t kHeadBytes = 1024;
  const std::string head = read_head(path, kHeadBytes);
  return head.starts_with(kind.marks[0]) &&
         std::all_of(kind.marks.begin(), kind.marks.end(),
                     [&](std::string_view mark) { return head.find(mark) != std::string::npos; });
}

/// Even where there is no such file yet, the next run would read the report as one.
bool has_name_of_input(const std::filesystem::path& path) {
  return is_yaml_file(path) || is_graph_file(path) || suffix_of(path) == ".trace";
}

/// Why `path` must not be written; empty if it may be.
std::string objection_to(const std::filesystem::path& path, const OutputKind& kind) {
  namespace fs = std::filesystem;
  if (is_stream(path)) return {};
  const fs::path file = real_path(path);
  if (has_name_of_input(path) || has_name_of_input(file)) {
    return "it has the name of a scenario, a graph, settings or a golden";
  }
  std::error_code error;
  if (!fs::exists(file, error)) return {};
  if (!fs::is_regular_file(file, error)) return "it is not a file";
  if (has_been_read(file)) return "this run has read it";
  if (fs::file_size(file, error) == 0 || is_earlier_output(file, kind)) return {};
  return fmt::format("it is not an earlier {} of gaitkeeper's", kind.name);
}

}  // namespace

void check_outputs(const std::vector<Argument>& arguments) {
  std::vector<const Argument*> outputs;
  for (const Argument& argument : arguments) {
    if (argument.output == nullptr) continue;
    const std::string& path = *std::get<std::string*>(argument.target);
    if (path.empty()) continue;
    if (const std::string why = objection_to(path, *argument.output); !why.empty()) {
      throw sim::InputError(
          {}, fmt::format("{} will not write over '{}': {}", argument.name, printable(path), why),
          fmt::format("Give it a file of its own, such as {}.", argument.output->example));
    }
    for (const Argument* other : outputs) {
      // A terminal or /dev/null keeps nothing, so it can be shared.
      if (std::error_code error; std::filesystem::is_character_file(path, error) ||
                                 !is_same_file(path, *std::get<std::string*>(other->target))) {
        continue;
      }
      throw sim::InputError({},
                            fmt::format("{} and {} name the same file", other->name, argument.name),
                            "Give each its own.");
    }
    outputs.push_back(&argument);
  }
}

}  // namespace gaitkeeper::runner::cli
