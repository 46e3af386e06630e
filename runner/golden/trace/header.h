#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runner/scenario/settings.h"
#include "sim/model/frame.h"

namespace gaitkeeper::runner::golden {

struct ChannelEntry {
  enum class Status : std::uint8_t {
    Unmentioned,  ///< Off, and either off by default or newer than the golden.
    Omitted,      ///< On by default, but turned off.
    Recorded,
  };
  Status status{};
  std::vector<std::string> members;  ///< Sorted. None is all that there are.

  bool operator==(const ChannelEntry&) const = default;
};

struct TraceHeader {
  int version{kGoldenVersion};
  double rate{60};
  PerChannel<ChannelEntry> channels;
  /// How far a reconstructed number may be from the one that was recorded; 0 is exact. A clip's
  /// weight has that of `Weights`.
  PerChannel<double> precisions;

  [[nodiscard]] bool has(Channel channel) const {
    return channels[channel].status == ChannelEntry::Status::Recorded;
  }
  [[nodiscard]] bool has(Channel channel, std::string_view member) const;
  [[nodiscard]] bool has(sim::EventType type) const;
  /// Whether it holds numbers that are rounded to this channel's precision.
  [[nodiscard]] bool rounds(Channel channel) const;
};

/// The header of a golden that is written with these settings, whose names are resolved.
[[nodiscard]] TraceHeader make_header(double rate, const RecordSettings& record,
                                      const ToleranceSettings& tolerance);

}  // namespace gaitkeeper::runner::golden
