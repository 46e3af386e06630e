#pragma once

#include <vector>

#include "runner/golden/difference/difference.h"
#include "runner/golden/difference/margins.h"
#include "runner/golden/difference/renames.h"
#include "runner/golden/story/wording.h"

namespace gaitkeeper::runner::golden {

/// Tells causes from what merely follows them. Gives at least one change for evidence that differs.
[[nodiscard]] Difference tell_story(const Evidence& evidence, const Margins& margins,
                                    const std::vector<Rename>& renames);

}  // namespace gaitkeeper::runner::golden
