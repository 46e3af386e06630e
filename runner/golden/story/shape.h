#pragma once

#include <optional>

#include "runner/golden/difference/evidence.h"

namespace gaitkeeper::runner::golden {

/// The weights of a fade's target on both sides, at one share of the fade's length.
struct ShapeDifference {
  double progress{};
  double expected{};
  double actual{};
};

/// Where two fades are furthest apart once their starts and lengths are made the same. Nothing if
/// the places of their ticks could explain it, or if either did not run alone to its end.
[[nodiscard]] std::optional<ShapeDifference> compare_shapes(const LoggedEvent& expected,
                                                            const LoggedEvent& actual);

}  // namespace gaitkeeper::runner::golden
