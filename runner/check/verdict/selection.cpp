#include "runner/check/verdict/selection.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "runner/golden/trace/name.h"
#include "runner/system/files.h"
#include "runner/system/text.h"
#include "sim/base/suggest.h"

namespace gaitkeeper::runner {
namespace {

bool matches_any(const std::vector<std::string>& patterns, const std::string& name) {
  return std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
    return name.find(pattern) != std::string::npos || matches_wildcards(pattern, name);
  });
}

bool is_in_shard(std::string_view shard, const std::string& name) {
  if (shard.empty()) return true;
  const auto number = [](std::string_view text) {
    std::uint32_t value = 0;
    const char* end = text.data() + text.size();
    return std::from_chars(text.data(), end, value).ptr == end ? value : 0;
  };
  const std::size_t slash = shard.find('/');
  const std::uint32_t index = number(shard.substr(0, slash));
  const std::uint32_t total = slash == std::string_view::npos ? 0 : number(shard.substr(slash + 1));
  if (index < 1 || index > total) {
    throw sim::InputError({}, fmt::format("'{}' is not a shard", printable(shard)),
                          "Write --shard I/N with I from 1 to N, such as 2/4. Add 1 to an index "
                          "that counts from 0.");
  }
  return golden::hash_text(name) % total == index - 1;
}

}  // namespace

bool Selection::accepts(const std::string& name) const {
  return is_in_shard(shard, name) && (filters.empty() || matches_any(filters, name)) &&
         !matches_any(excludes, name);
}

std::string Selection::to_arguments() const {
  std::string text;
  for (const std::string& filter : filters) text += " --filter " + shell_word(filter);
  for (const std::string& exclude : excludes) text += " --exclude " + shell_word(exclude);
  if (!shard.empty()) text += " --shard " + shard;
  for (const std::string& path : paths) text += " " + shell_word(path);
  return text;
}

Selected select_scenarios(const Selection& selection) {
  std::vector<ScenarioFile> found = find_scenarios(selection.paths);
  const Selection unsharded{.filters = selection.filters, .excludes = selection.excludes};
  if (std::none_of(found.begin(), found.end(),
                   [&](const ScenarioFile& file) { return unsharded.accepts(file.name); })) {
    const std::string remedy = selection.filters.empty()
                                   ? "Loosen --exclude."
                                   : sim::suggestion(selection.filters[0], sim::names_of(found));
    throw sim::InputError({}, "no scenario matches" + unsharded.to_arguments(), remedy);
  }
  Selected selected;
  for (ScenarioFile& file : found) {
    if (!file.suite.empty()) selected.suites.insert(file.suite);
    if (selection.accepts(file.name)) selected.files.push_back(std::move(file));
  }
  return selected;
}

std::vector<std::string> orphans_of(const Selected& selected, const Selection& selection) {
  std::vector<std::string> orphans;
  for (const std::filesystem::path& suite : selected.suites) {
    for (const std::filesystem::path& orphan : find_orphans(suite)) {
      if (is_in_shard(selection.shard, orphan.lexically_relative(suite).generic_string())) {
        orphans.push_back(display_path(orphan));
      }
    }
  }
  return orphans;
}

std::filesystem::path golden_folder(const ScenarioFile& file) {
  return file.suite.empty() ? file.golden.parent_path() : file.suite / "golden";
}

}  // namespace gaitkeeper::runner
