#pragma once

#include "sim/math/time.h"

namespace gaitkeeper::sim::graph {

/// The way that a clip's time went in one tick.
struct Sweep {
  double from{};
  double to{};
  int laps{};  ///< Times that it crossed the loop's seam.
  bool backward{};

  /// Calls `visit(from, to)` for each stretch between seams, in order.
  template <typename Visitor>
  void for_each_stretch(double length, Visitor visit) const {
    double start = from;
    for (int lap = 0; lap < laps; ++lap) {
      visit(start, backward ? 0 : length);
      start = backward ? length : 0;
    }
    visit(start, to);
  }

  /// Signed, in clip seconds.
  [[nodiscard]] double distance(double length) const {
    return to - from + (backward ? -laps : laps) * length;
  }
};

/// From one time to another; in a loop, by the shorter way round.
[[nodiscard]] Sweep sweep_between(double from, double to, double length, bool loop);

/// A clip's time, kept as whole ticks since its speed last changed, so that it cannot drift.
class Playhead {
 public:
  /// More laps than this in one tick report only this many.
  static constexpr int kMostLaps = 1000;

  [[nodiscard]] double time() const { return time_; }
  void seek(double time);
  /// Landing exactly on the end of a loop does not wrap.
  Sweep advance(double speed, Ticks span, double tick_rate, double length, bool loop);

 private:
  double time_{};
  double origin_{};
  double speed_{};
  Ticks ticks_{};
  double laps_{};
};

}  // namespace gaitkeeper::sim::graph
