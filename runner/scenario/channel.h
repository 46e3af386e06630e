#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/table.h"
#include "sim/model/model.h"

namespace gaitkeeper::runner {

/// What a golden may hold beside states, depth, transitions and notifies. Digests hash these
/// numbers, so a new one goes last.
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
  Arguments,
  Properties,
  Blends,
  Motion,
  Count,
};

/// The golden format that this program writes.
inline constexpr int kGoldenVersion = 2;

/// What a channel of values reads in one tick.
struct ChannelInput {
  const sim::Catalog& catalog;
  const sim::Frame& frame;
  const sim::Pose* pose;
};

struct ChannelInfo {
  struct Tolerance {
    std::string_view key;  ///< In `tolerance`. Empty for a channel that is compared exactly.
    double usual{};
    bool rounded{true};  ///< A golden holds its numbers only as finely as the tolerance needs.
  };

  /// For a channel that follows named values through time.
  struct Values {
    std::string_view keyword;  ///< Starts its lines in a golden.
    std::string_view noun;     ///< "root motion".
    std::string_view plural;
    std::vector<std::string> (*members)(const sim::Catalog&){};
    sim::PropertyValue (*sample)(const ChannelInput&, sim::Index member){};
    bool chosen{};  ///< Settings may name members, and give each its own tolerance.
    bool input{};   ///< It steers the graph, and so is a cause of differences before an effect.
  };

  Channel channel{};
  std::string_view name;  ///< In `record`.
  bool on_by_default{};
  int since{1};  ///< The golden format that it came with.
  Tolerance tolerance;
  Values values;
};

/// A row for each channel, in order.
[[nodiscard]] std::span<const ChannelInfo> channels();

[[nodiscard]] inline const ChannelInfo& info_of(Channel channel) {
  return channels()[static_cast<std::size_t>(channel)];
}
[[nodiscard]] inline std::string_view name_of(Channel channel) { return info_of(channel).name; }

/// One `T` for each channel.
template <typename T>
struct PerChannel {
  sim::Table<Channel, T> entries{};

  T& operator[](Channel channel) { return entries[static_cast<std::size_t>(channel)]; }
  const T& operator[](Channel channel) const { return entries[static_cast<std::size_t>(channel)]; }
  bool operator==(const PerChannel&) const = default;
};

}  // namespace gaitkeeper::runner
