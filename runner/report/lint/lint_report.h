#pragma once

#include <string>

#include "runner/check/lint/lint.h"

namespace gaitkeeper::runner {

/// The findings and a closing count. Errors are left to the caller, for standard error.
[[nodiscard]] std::string lint_text(const LintResult& result);

/// `{"findings": [...], "errors": [...]}` on one line.
[[nodiscard]] std::string lint_json(const LintResult& result);

}  // namespace gaitkeeper::runner
