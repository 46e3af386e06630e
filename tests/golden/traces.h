#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runner/golden/difference/comparison.h"

namespace gaitkeeper::runner::golden {

using Trace = std::vector<TraceFrame>;

/// Every channel, with the members that `random_trace` uses.
[[nodiscard]] RecordSettings record_everything();
[[nodiscard]] ToleranceSettings uniform_tolerance(double tolerance);

/// Holds, ramps, curves, noise, loops, hitches, doubled clips and awkward names.
[[nodiscard]] Trace random_trace(std::uint64_t seed, int frames);

[[nodiscard]] std::string write_trace(const Trace& trace, const RecordSettings& record = {},
                                      const ToleranceSettings& tolerance = {}, double rate = 60);
[[nodiscard]] Difference compare_trace(const std::string& golden, const Trace& trace,
                                       const RecordSettings& record = {},
                                       const ToleranceSettings& tolerance = {}, double rate = 60);

}  // namespace gaitkeeper::runner::golden
