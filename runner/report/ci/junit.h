#pragma once

#include <string>

#include "runner/check/verdict/verdict.h"

namespace gaitkeeper::runner {

/// JUnit XML with one test case for each scenario.
[[nodiscard]] std::string to_junit(const SuiteResult& result);

}  // namespace gaitkeeper::runner
