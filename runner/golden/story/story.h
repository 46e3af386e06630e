#pragma once

#include "runner/golden/difference/difference.h"
#include "runner/golden/difference/evidence.h"
#include "runner/golden/story/wording.h"

namespace gaitkeeper::runner::golden {

/// Tells causes from what merely follows them. Gives at least one change for evidence that differs.
[[nodiscard]] Difference tell_story(const Evidence& evidence);

}  // namespace gaitkeeper::runner::golden
