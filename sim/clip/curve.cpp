#include "sim/clip/curve.h"

#include <algorithm>
#include <cmath>

#include "sim/math/time.h"

namespace gaitkeeper::sim {
namespace {

constexpr double kCurveWalkStep = 1.0 / 30;
constexpr int kMostFlatSteps = 5;
constexpr int kMostWalkSteps = 30 * 3600;  // Bounds an absurd distance on a looping clip.

/// The clip time that it takes to gain `distance`, or at least `enough` if it takes longer.
double seconds_to_gain(std::span<const CurveKey> keys, double length, bool loop, double time,
                       double distance, double enough) {
  const auto travelled = [&](double at) {
    if (!loop) return sample(keys, at);
    const double laps = std::floor(at / length);
    return sample(keys, at - laps * length) + laps * (sample(keys, length) - sample(keys, 0));
  };
  int steps = 0;
  double here = travelled(time);
  for (int flat = 0; flat < kMostFlatSteps && steps < kMostWalkSteps; ++steps) {
    const double next_time = time + (steps + 1) * kCurveWalkStep;
    if (steps * kCurveWalkStep >= enough || (!loop && !has_reached(length, next_time))) break;
    const double next = travelled(next_time);
    const double gain = next - here;
    if (gain >= distance) return (steps + distance / gain) * kCurveWalkStep;
    flat = std::abs(gain) < 1e-8 ? flat + 1 : 0;
    distance -= gain;
    here = next;
  }
  return steps * kCurveWalkStep;
}

}  // namespace

double sample(std::span<const CurveKey> keys, double time) {
  if (keys.empty()) return 0;
  const auto after = std::upper_bound(keys.begin(), keys.end(), time,
                                      [](double at, const CurveKey& key) { return at < key.time; });
  if (after == keys.begin()) return keys.front().value;
  if (after == keys.end()) return keys.back().value;
  const CurveKey& before = after[-1];
  const double span = after->time - before.time;
  const double rise = after->value - before.value;
  const double t = (time - before.time) / span;
  const double line = before.value + rise * t;
  if (!before.leave && !after->arrive) return line;
  // Hermite's cubic, written as its departure from that line.
  const double early = before.leave ? *before.leave * span - rise : 0;
  const double late = after->arrive ? *after->arrive * span - rise : 0;
  return line + t * (1 - t) * (early * (1 - t) - late * t);
}

double time_at_distance(std::span<const CurveKey> keys, double distance) {
  if (keys.size() < 2) return keys.empty() ? 0 : keys.front().time;
  const auto after = std::find_if(keys.begin() + 1, keys.end() - 1,
                                  [&](const CurveKey& key) { return key.value >= -distance; });
  const CurveKey& before = after[-1];
  const double rise = after->value - before.value;
  if (rise == 0) return before.time;
  return before.time + (after->time - before.time) * ((-distance - before.value) / rise);
}

double advance_by_distance(std::span<const CurveKey> keys, double length, bool loop, double time,
                           double distance, double lowest_rate, double highest_rate, double dt) {
  if (!(distance > 0 && dt > 0 && length > 0)) return time;
  const double wanted = seconds_to_gain(keys, length, loop, time, distance, highest_rate * dt);
  const double next = time + std::max(std::min(wanted, highest_rate * dt), lowest_rate * dt);
  return loop ? next - std::floor(next / length) * length : std::clamp(next, 0.0, length);
}

}  // namespace gaitkeeper::sim
