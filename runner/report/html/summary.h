#pragma once

#include <string>

#include "runner/check/coverage/coverage.h"
#include "runner/check/verdict/verdict.h"

namespace gaitkeeper::runner::html {

/// What the report needs before any scenario is opened, as JSON. `coverage` may be null.
[[nodiscard]] std::string summary_data(const SuiteResult& result, const Coverage* coverage);

}  // namespace gaitkeeper::runner::html
