#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "runner/golden/trace/frame.h"

namespace gaitkeeper::runner::golden {

/// The kinds of thing that a trace follows through time, in the order of a golden's lines.
enum class Quantity : std::uint8_t {
  State,
  Depth,
  Weight,
  Clip,
  Masked,
  Time,
  Movement,
  RootMotion,
  Curve,
  Variable,
  Bone,
};
inline constexpr std::array<std::string_view, 11> kQuantityNames{
    "state",    "depth",       "weight", "clip",     "masked", "time",
    "movement", "root_motion", "curve",  "variable", "bone"};

[[nodiscard]] constexpr std::string_view name_of(Quantity quantity) {
  return kQuantityNames[static_cast<std::size_t>(quantity)];
}

/// Whether it is one of those in `TraceFrame::values`, whose channels are in the same order.
[[nodiscard]] constexpr bool is_value(Quantity quantity) { return quantity >= Quantity::Movement; }
inline constexpr int kValueOffset =
    static_cast<int>(Quantity::Movement) - static_cast<int>(Channel::Movement);

/// For `Weight` and those after it.
[[nodiscard]] constexpr Channel channel_of(Quantity quantity) {
  if (is_value(quantity)) return static_cast<Channel>(static_cast<int>(quantity) - kValueOffset);
  return quantity == Quantity::Weight ? Channel::Weights : Channel::Clips;
}

[[nodiscard]] inline Measure measure_of(Quantity quantity) {
  if (is_value(quantity)) return measure_of(channel_of(quantity));
  return quantity == Quantity::Time ? Measure::Time : Measure::Weight;
}

/// One such thing.
struct TrackKey {
  Quantity quantity{};
  Name name;   ///< The machine, clip or value.
  Name state;  ///< For `Weight`.
  int part{};  ///< A value's axis, or which of a clip's simultaneous instances, from 0.

  bool operator==(const TrackKey&) const = default;
};

[[nodiscard]] inline TrackKey key_of(const ValueSample& sample) {
  const auto quantity = static_cast<Quantity>(static_cast<int>(sample.channel) + kValueOffset);
  return {quantity, sample.name, {}, sample.axis};
}

struct TrackKeyHash {
  std::size_t operator()(const TrackKey& key) const {
    return mix_hash(key.name.hash() + key.part, key.state.hash() + static_cast<int>(key.quantity));
  }
};

/// For look-up only: its order must never reach a golden or a message.
template <typename T>
using TrackMap = std::unordered_map<TrackKey, T, TrackKeyHash>;

/// `to - from`, the short way round if they are times in a clip that loops.
[[nodiscard]] inline double offset_between(double from, double to, double loop) {
  const double offset = to - from;
  if (loop <= 0 || std::abs(offset) <= loop / 2) return offset;
  return offset - loop * std::floor(offset / loop + 0.5);
}

/// The one test of closeness, so that what the writer accepts the comparison accepts too.
[[nodiscard]] inline bool is_within(double expected, double actual, double allowed,
                                    double loop = 0) {
  return std::abs(offset_between(expected, actual, loop)) <= allowed;
}

}  // namespace gaitkeeper::runner::golden
