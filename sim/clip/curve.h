#pragma once

#include <span>

#include "sim/clip/clip.h"

namespace gaitkeeper::sim {

/// Linear between keys, or a cubic where they have slopes, and flat beyond them; 0 without keys. Of
/// two keys at one time, the later holds from that time on.
[[nodiscard]] double sample(std::span<const CurveKey> keys, double time);

/// Distance matching: the first time at which a rising curve equals `-distance`. Beyond the curve's
/// ends its first or last slope continues, so the time may lie outside the clip. It joins the keys
/// by straight lines, whatever their slopes.
[[nodiscard]] double time_at_distance(std::span<const CurveKey> keys, double distance);

/// The time after playing for `dt` at the rate, within the limits, at which the curve gains
/// `distance`. It wraps or stops at `length`, and stands still if `distance` is not positive.
[[nodiscard]] double advance_by_distance(std::span<const CurveKey> keys, double length, bool loop,
                                         double time, double distance, double lowest_rate,
                                         double highest_rate, double dt);

}  // namespace gaitkeeper::sim
