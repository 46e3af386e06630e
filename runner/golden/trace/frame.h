#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "runner/golden/trace/facts.h"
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

/// One number of a curve, a variable, a property or the like.
struct ValueSample {
  Channel channel{};
  char axis{};  ///< A vector's part: 'x', 'y', 'z', 'w', or from 'a' if it has more. Else 0.
  Name name;    ///< For movement: `position`, `velocity`, `yaw`, `on_ground`, `crouching`.
  double number{};
  Name word;  ///< In place of `number`: `true`, `false`, `null`, or a string in double quotes.
};

enum class BlendKind : std::uint8_t { Cut, Crossfade, Inertial, Teleport };

struct TraceBlend {
  BlendKind kind{};
  Name curve;  ///< Of a crossfade.
  SharedTrackSet profile;
  /// A transition's `id`, or else its rule; what another blend is called. It may change freely.
  Name id;
  std::vector<Name> rivals;  ///< The same of the other transitions between the same states.

  [[nodiscard]] bool has_rival(Name name) const {
    return std::find(rivals.begin(), rivals.end(), name) != rivals.end();
  }
  /// Whether another transition has fired, and not the same one under another name.
  [[nodiscard]] bool is_rival_of(const TraceBlend& other) const {
    return has_rival(other.id) || other.has_rival(id);
  }
};

struct TraceEvent {
  sim::EventType type{};
  sim::DropReason reason{};
  Name owner;  ///< The machine or montage, or a key's clip.
  Name from;
  /// The key, or the state that a machine event leads to or is about. For a montage, the section
  /// that it enters, or else `interrupted` if it was.
  Name name;

  /// The duration as its author wrote it; negative is unknown. Without `blend` it only explains.
  double fade{-1};
  // These explain a difference, but never make one.
  double weight{};     ///< Of a dropped notify's clip.
  double threshold{};  ///< What that weight had to reach.

  Name target;
  Name args;
  std::shared_ptr<const TraceBlend> blend;

  /// Whether it is the same event, whatever it carries.
  [[nodiscard]] bool same_as(const TraceEvent& other) const {
    return type == other.type && reason == other.reason && owner == other.owner &&
           from == other.from && name == other.name;
  }
  [[nodiscard]] bool has_arguments_of(const TraceEvent& other) const {
    return target == other.target && args == other.args;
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
  Facts facts;

  void clear() {
    machines.clear();
    weights.clear();
    clips.clear();
    values.clear();
    events.clear();
    if (!facts.empty()) facts = {};
  }
};

/// Turns values into samples. The symbols must outlive it.
class ValueRecorder {
 public:
  explicit ValueRecorder(const sim::Symbols& symbols) : symbols_(&symbols) {}

  void add(Channel channel, Name name, const sim::PropertyValue& value, TraceFrame& frame);

 private:
  const sim::Symbols* symbols_;
  std::map<double, Name> texts_;
};

/// Adds a frame's exact bits to a running hash, which starts at 0.
[[nodiscard]] std::uint64_t fold_digest(std::uint64_t digest, const TraceFrame& frame);

}  // namespace gaitkeeper::runner::golden
