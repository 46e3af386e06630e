#pragma once

#include <string>

#include "runner/scenario/scenario.h"

namespace gaitkeeper::test {

/// Plays two scenarios side by side, with poses, and watches all that a game could. It shares no
/// code with goldens. Says where they first part by well over the tolerances, or nothing.
[[nodiscard]] std::string first_visible_difference(const runner::Scenario& before,
                                                   const runner::Scenario& after);

}  // namespace gaitkeeper::test
