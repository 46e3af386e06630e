#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runner/scenario/settings.h"
#include "sim/model/frame.h"

namespace gaitkeeper::runner::golden {

/// What a golden may hold beside states, depth, transitions and notifies. These are the keys of
/// `record`.
enum class Channel : std::uint8_t {
  Weights,
  Clips,
  Dropped,
  StateEvents,
  Movement,
  RootMotion,
  Curves,
  Variables,
  Bones,
};
inline constexpr std::array<std::string_view, 9> kChannelNames{
    "weights",     "clips",  "dropped",   "state_events", "movement",
    "root_motion", "curves", "variables", "bones"};

/// Numbers that share a tolerance. These are the keys of `tolerance`.
enum class Measure : std::uint8_t { Weight, Time, Movement, Curve, Variable, Bone };
inline constexpr std::array<std::string_view, 6> kMeasureNames{"weight", "time",     "movement",
                                                               "curve",  "variable", "bone"};

[[nodiscard]] constexpr std::string_view name_of(Channel channel) {
  return kChannelNames[static_cast<std::size_t>(channel)];
}
[[nodiscard]] constexpr std::string_view name_of(Measure measure) {
  return kMeasureNames[static_cast<std::size_t>(measure)];
}

/// For the channels of `ValueSample`.
[[nodiscard]] Measure measure_of(Channel channel);
/// `member` is the name of a curve, variable or bone.
[[nodiscard]] double tolerance_of(const ToleranceSettings& tolerance, Measure measure,
                                  std::string_view member);

struct ChannelEntry {
  enum class Status : std::uint8_t {
    Unmentioned,  ///< Off, and either off by default or newer than the golden.
    Omitted,      ///< On by default, but turned off.
    Recorded,
  };
  Status status{};
  std::vector<std::string> members;  ///< Curves, variables or bones, sorted.

  bool operator==(const ChannelEntry&) const = default;
};

struct TraceHeader {
  double rate{60};
  std::array<ChannelEntry, kChannelNames.size()> channels;
  /// How far a reconstructed number may be from the one that was recorded; 0 is exact.
  std::array<double, kMeasureNames.size()> precisions{};

  [[nodiscard]] ChannelEntry& entry(Channel channel) {
    return channels[static_cast<std::size_t>(channel)];
  }
  [[nodiscard]] const ChannelEntry& entry(Channel channel) const {
    return channels[static_cast<std::size_t>(channel)];
  }
  [[nodiscard]] double precision(Measure measure) const {
    return precisions[static_cast<std::size_t>(measure)];
  }
  [[nodiscard]] bool has(Channel channel) const {
    return entry(channel).status == ChannelEntry::Status::Recorded;
  }
  [[nodiscard]] bool has(Measure measure) const;
  [[nodiscard]] bool has(sim::EventType type) const;
};

/// The header of a golden that is written with these settings, whose names are resolved.
[[nodiscard]] TraceHeader make_header(double rate, const RecordSettings& record,
                                      const ToleranceSettings& tolerance);

}  // namespace gaitkeeper::runner::golden
