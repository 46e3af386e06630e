#pragma once

#include <cstdint>
#include <vector>

#include "runner/golden/trace/header.h"
#include "runner/golden/trace/name.h"
#include "sim/model/frame.h"

namespace gaitkeeper::runner::golden {

struct MachineSample {
  Name machine;
  Name state;
  int depth{};

  bool operator==(const MachineSample&) const = default;
};

struct WeightSample {
  Name machine;
  Name state;
  double weight{};
};

struct ClipSample {
  Name clip;
  double time{};
  double weight{};
  double masked_weight{};  ///< Equal to `weight` without a filter.
  double loop{};           ///< The length of a clip that loops, else 0.
};

/// One number of a curve, a variable, movement, root motion or a bone.
struct ValueSample {
  Channel channel{};
  char axis{};  ///< 'x', 'y' or 'z' for part of a vector, else 0.
  Name name;    ///< For movement: `position`, `velocity`, `yaw`, `on_ground`, `crouching`.
  double number{};
  Name word;  ///< In place of `number`: `true`, `false`, `null`, or a string in double quotes.
};

struct TraceEvent {
  sim::EventType type{};
  sim::DropReason reason{};
  Name owner;  ///< The machine, or a notify's clip.
  Name from;
  Name name;  ///< The notify, or the state that a machine event leads to or is about.

  // These explain a difference, but never make one.
  double fade{-1};     ///< A transition's duration as its author wrote it; negative is unknown.
  double weight{};     ///< Of a dropped notify's clip.
  double threshold{};  ///< What that weight had to reach.

  [[nodiscard]] bool same_as(const TraceEvent& other) const {
    return type == other.type && reason == other.reason && owner == other.owner &&
           from == other.from && name == other.name;
  }
};

/// What a golden holds of one step. It goes by names, since the graph that a golden was recorded
/// from is gone. Only the order of events has a meaning.
struct TraceFrame {
  sim::Ticks tick{-1};                  ///< After a hitch, the last tick that it covered.
  std::vector<MachineSample> machines;  ///< Those that are running.
  std::vector<WeightSample> weights;    ///< Only states that have weight.
  std::vector<ClipSample> clips;        ///< Only clips that have weight; one may appear twice.
  std::vector<ValueSample> values;
  std::vector<TraceEvent> events;

  void clear() {
    machines.clear();
    weights.clear();
    clips.clear();
    values.clear();
    events.clear();
  }
};

/// Adds a frame's exact bits to a running hash, which starts at 0.
[[nodiscard]] std::uint64_t fold_digest(std::uint64_t digest, const TraceFrame& frame);

}  // namespace gaitkeeper::runner::golden
