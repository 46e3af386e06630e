#pragma once

#include <filesystem>
#include <string>

#include "runner/check/verdict/verdict.h"

namespace gaitkeeper::runner {

/// Workflow commands, one for each error, failed expectation, group and finding. GitHub shows ten,
/// so they are in the report's order. Files are named relative to `workspace`.
[[nodiscard]] std::string to_annotations(const SuiteResult& result,
                                         const std::filesystem::path& workspace);

/// Prints annotations if `GITHUB_ACTIONS` is true, and adds to `GITHUB_STEP_SUMMARY` if it is set.
void report_to_github(const SuiteResult& result);

}  // namespace gaitkeeper::runner
