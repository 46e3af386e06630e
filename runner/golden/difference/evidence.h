#pragma once

#include <optional>
#include <vector>

#include "runner/golden/trace/track.h"

namespace gaitkeeper::runner::golden {

struct LoggedEvent {
  TraceEvent event;
  sim::Ticks tick{};
  /// For a transition, the tick in which its machine came to rest, unless another came first.
  sim::Ticks settled{-1};
  /// For a fade that ran alone and without a hitch: its target's weight in each of its ticks.
  std::vector<float> shape;
};

/// A track's value on one side. Without a number or a word, the side lacks the track.
struct Reading {
  double number{};
  Name word;
  bool present{true};
};

/// How the two sides' times in a clip moved while they were apart.
struct Drift {
  double expected_time{};  ///< The latest.
  double actual_time{};
  double expected_loop{};
  double actual_loop{};
  double offset{};  ///< Between the sides, when it last changed.
  int changes{};
  sim::Ticks last_change{-1};
  sim::Ticks ticks{};  ///< In which both moved, and how far.
  double expected_travel{};
  double actual_travel{};
  double gain{};   ///< How much further the run moved than the golden in the latest tick.
  int gaining{};   ///< Ticks in which that was not 0,
  int steadily{};  ///< and those of them in which it was as in the tick before.
};

/// A stretch of ticks in which one track is out of tolerance.
struct Episode {
  TrackKey key;
  sim::Ticks first{};
  sim::Ticks last{};
  sim::Ticks shown{};  ///< Where it is furthest out; for states and times, `first`.
  Reading expected;    ///< At `shown`.
  Reading actual;
  bool in_expected{};  ///< At any of its ticks.
  bool in_actual{};
  Drift drift;
};

/// Ticks that one side records and the other skips.
struct HitchMismatch {
  sim::Ticks first{};
  sim::Ticks last{};
  bool in_actual{};  ///< Which side has the hitch.
};

/// All that is kept of two traces to tell how they differ. Its size is bounded.
struct Evidence {
  double rate{};
  Name first_machine;
  std::vector<LoggedEvent> expected_events;
  std::vector<LoggedEvent> actual_events;
  std::optional<sim::Ticks> events_part;  ///< The first tick whose events are not the same.
  std::vector<Episode> episodes;          ///< By their first tick.
  std::vector<HitchMismatch> hitches;
  std::optional<sim::Ticks> full_at;  ///< Nothing later was kept.

  [[nodiscard]] bool differs() const {
    return events_part || !episodes.empty() || !hitches.empty();
  }
};

}  // namespace gaitkeeper::runner::golden
