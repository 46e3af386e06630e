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
/// Which of a blend space's samples fire their notifies.
enum class SpaceNotifies : std::uint8_t { All, Heaviest, None };
/// What becomes of a select's case while it has no weight.
enum class InactiveCases : std::uint8_t { Reset, Resume, Update };
/// Which of a sync group's equally heavy members leads.
enum class SyncTies : std::uint8_t { First, Sorted };
/// Which leaders that join a sync group by an inertial blend take up its last place.
enum class InertialResume : std::uint8_t { Always, NoHeavier };
/// How many laps of a loop one step forward takes notifies from.
enum class NotifyLaps : std::uint8_t { All, Two };
/// What a curve's velocity at the start of an inertial blend is measured from.
enum class CurveVelocity : std::uint8_t { Output, Offset };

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
  bool end_at_full_weight{};
  bool update_dropped_fades{};
  bool select_stack{true};
  InactiveCases inactive_cases{InactiveCases::Reset};
  SyncTies sync_ties{SyncTies::First};
  InertialResume inertial_resume{InertialResume::Always};
  NotifyLaps notify_laps{NotifyLaps::All};
  CurveVelocity curve_velocity{CurveVelocity::Output};
  SpaceNotifies space_notifies{SpaceNotifies::All};
  bool space_markers{};
  bool sync_without_weight{};
};

inline constexpr Switches kUnrealSwitches{.exits = Exits::Target,
                                          .interrupt = Interrupt::Always,
                                          .notify_threshold = 0.00001,
                                          .notify_states = NotifyGate::EveryTick,
                                          .auto_clock = AutoClock::Clip,
                                          .max_transitions = 3,
                                          .skip_first_blend = true,
                                          .shorten_return = true,
                                          .curve = BlendCurve::HermiteCubic,
                                          .end_at_full_weight = true,
                                          .update_dropped_fades = true,
                                          .select_stack = false,
                                          .inactive_cases = InactiveCases::Resume,
                                          .sync_ties = SyncTies::Sorted,
                                          .inertial_resume = InertialResume::NoHeavier,
                                          .notify_laps = NotifyLaps::Two,
                                          .curve_velocity = CurveVelocity::Offset,
                                          .space_notifies = SpaceNotifies::Heaviest,
                                          .space_markers = true,
                                          .sync_without_weight = true};

}  // namespace gaitkeeper::sim::graph
