#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "runner/golden/difference/comparison.h"

namespace gaitkeeper::runner::golden {

using Trace = std::vector<TraceFrame>;

/// The defaults, with these channels on: whole, or only the members named.
[[nodiscard]] RecordSettings recording(
    const std::vector<std::pair<Channel, std::vector<Named>>>& channels);
/// Every channel, with the members that `random_trace` uses.
[[nodiscard]] RecordSettings record_everything();

/// Holds, ramps, curves, noise, loops, hitches, doubled clips and awkward names.
[[nodiscard]] Trace random_trace(std::uint64_t seed, int frames);

[[nodiscard]] std::string write_trace(const Trace& trace, const RecordSettings& record = {},
                                      const ToleranceSettings& tolerance = {}, double rate = 60);
[[nodiscard]] Difference compare_trace(const std::string& golden, const Trace& trace,
                                       const RecordSettings& record = {},
                                       const ToleranceSettings& tolerance = {}, double rate = 60);

}  // namespace gaitkeeper::runner::golden
