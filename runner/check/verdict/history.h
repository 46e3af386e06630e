#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runner/check/verdict/selection.h"
#include "runner/check/verdict/verdict.h"

namespace gaitkeeper::runner {

/// How the goldens on disk differ from those of a git revision.
struct GoldenHistory {
  SuiteResult result;  ///< A verdict for each golden that both have.
  std::vector<std::string> added;
  std::vector<std::string> removed;
};

/// Reads goldens alone, and simulates nothing. Throws if git cannot supply the revision.
[[nodiscard]] GoldenHistory compare_with_revision(const Selection& selection,
                                                  const std::string& revision, std::int64_t jobs);

}  // namespace gaitkeeper::runner
