#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "runner/golden/trace/frame.h"

namespace gaitkeeper::runner::golden {

/// The kinds of thing that a trace follows through time, in the order of a golden's lines.
enum class Quantity : std::uint8_t { State, Depth, Weight, Clip, Masked, Time, Value };

/// One such thing.
struct TrackKey {
  Quantity quantity{};
  Name name;         ///< The machine, clip or value.
  Name state;        ///< For `Weight`.
  int part{};        ///< A value's axis, or which of a clip's simultaneous instances, from 0.
  Channel values{};  ///< For `Value`.

  bool operator==(const TrackKey&) const = default;

  /// These are for `Weight` and the quantities after it.
  [[nodiscard]] Channel channel() const {
    if (quantity == Quantity::Value) return values;
    return quantity == Quantity::Weight ? Channel::Weights : Channel::Clips;
  }
  [[nodiscard]] Channel tolerance() const {
    return quantity == Quantity::Clip || quantity == Quantity::Masked ? Channel::Weights
                                                                      : channel();
  }
};

/// How a golden's lines start, for the quantities from `Weight` to `Time`.
inline constexpr std::array<std::pair<Quantity, std::string_view>, 4> kQuantityKeywords{
    {{Quantity::Weight, "weight"},
     {Quantity::Clip, "clip"},
     {Quantity::Masked, "masked"},
     {Quantity::Time, "time"}}};

[[nodiscard]] inline TrackKey key_of(const ValueSample& sample) {
  return {Quantity::Value, sample.name, {}, sample.axis, sample.channel};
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
