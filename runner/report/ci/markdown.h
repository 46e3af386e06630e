#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "runner/check/verdict/verdict.h"

namespace gaitkeeper::runner {

struct NameList {
  std::string title;
  std::vector<std::string> names;
};

/// For a pull request or a job summary: the title, the result and the lists that are not empty.
/// Whole sections are left out, the commonest groups first, to stay within `max_bytes`.
[[nodiscard]] std::string to_markdown(const std::string& title, const SuiteResult& result,
                                      const std::vector<NameList>& lists, std::size_t max_bytes);
/// The same for a run, with its tally, missing goldens and orphans.
[[nodiscard]] std::string to_markdown(const SuiteResult& result, std::size_t max_bytes);

/// Shows as the text itself, but that a name in backticks becomes code.
[[nodiscard]] std::string markdown_text(std::string_view text);

}  // namespace gaitkeeper::runner
