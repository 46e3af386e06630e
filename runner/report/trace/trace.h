#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

#include "runner/scenario/scenario.h"

namespace gaitkeeper::runner {

enum class TraceFormat : std::uint8_t { Text, Jsonl, Csv, Perfetto, Digest };
inline constexpr std::array<std::string_view, 5> kTraceFormatNames{"text", "jsonl", "csv",
                                                                   "perfetto", "digest"};

struct TraceOptions {
  TraceFormat format{};
  bool all_bones{};  ///< Otherwise those that the scenario's settings record.
};

/// Plays a scenario and hands its trace to `sink` in pieces. When the run stops with an error, the
/// ticks before it are still well formed (a digest prints nothing), and the error is thrown on.
void write_trace(const Scenario& scenario, const TraceOptions& options,
                 const std::function<void(std::string_view)>& sink);

}  // namespace gaitkeeper::runner
