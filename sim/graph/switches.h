#pragma once

#include <cstdint>

#include "sim/math/blend_curve.h"

namespace gaitkeeper::sim::graph {

/// Whose exits are checked during a crossfade.
enum class Exits : std::uint8_t { SourceAndTarget, Target };
/// What may interrupt a crossfade.
enum class Interrupt : std::uint8_t { ByPriority, Always };
/// What the weight threshold gates in a notify state.
enum class NotifyGate : std::uint8_t { Begin, EveryTick };
/// What an automatic rule takes "time remaining" to mean.
enum class AutoClock : std::uint8_t { Real, Clip, State };

/// Where engines differ. The defaults are the `standard` preset.
struct Switches {
  Exits exits{Exits::SourceAndTarget};
  Interrupt interrupt{Interrupt::ByPriority};
  double notify_threshold{0.4};
  NotifyGate notify_states{NotifyGate::Begin};
  AutoClock auto_clock{AutoClock::Real};
  bool auto_clock_named{};  ///< The author chose it, so knows that the clocks differ.
  int max_transitions{1};
  bool skip_first_blend{};
  bool shorten_return{};
  double duration{0.2};
  BlendCurve curve{BlendCurve::Linear};
  int priority{1};
  int max_depth{64};
  bool reinitialize{true};
};

inline constexpr Switches kUnrealSwitches{.exits = Exits::Target,
                                          .interrupt = Interrupt::Always,
                                          .notify_threshold = 0.00001,
                                          .notify_states = NotifyGate::EveryTick,
                                          .auto_clock = AutoClock::Clip,
                                          .max_transitions = 3,
                                          .skip_first_blend = true,
                                          .shorten_return = true,
                                          .curve = BlendCurve::HermiteCubic};

}  // namespace gaitkeeper::sim::graph
