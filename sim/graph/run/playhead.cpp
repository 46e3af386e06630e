#include "sim/graph/run/playhead.h"

#include <algorithm>
#include <cmath>

namespace gaitkeeper::sim::graph {

Sweep sweep_between(double from, double to, double length, bool loop) {
  const bool across_seam = loop && std::abs(to - from) > length / 2;
  return {from, to, across_seam ? 1 : 0, (to < from) != across_seam};
}

void Playhead::seek(double time) {
  time_ = origin_ = time;
  ticks_ = 0;
  laps_ = 0;
}

Sweep Playhead::advance(double speed, Ticks span, double tick_rate, double length, bool loop) {
  // No clip is this fast, and the products below must stay finite.
  speed = std::clamp(speed, -1e12, 1e12);
  if (speed != speed_) seek(time_);
  speed_ = speed;
  ticks_ += span;
  double position = origin_ + speed * to_seconds(ticks_, tick_rate) - laps_ * length;
  Sweep sweep{.from = time_, .backward = speed < 0};
  if (loop && length > kTimeMargin &&
      (position > length + kTimeMargin || position < -kTimeMargin)) {
    const double laps = position > 0 ? std::ceil((position - kTimeMargin) / length) - 1
                                     : std::floor((position + kTimeMargin) / length);
    laps_ += laps;
    position -= laps * length;
    sweep.laps = static_cast<int>(std::min<double>(std::abs(laps), kMostLaps));
  }
  sweep.to = time_ = std::clamp(position, 0.0, length);
  return sweep;
}

}  // namespace gaitkeeper::sim::graph
