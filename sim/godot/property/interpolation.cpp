#include "sim/godot/property/interpolation.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/godot/arithmetic.h"
#include "sim/math/portable.h"

namespace gaitkeeper::sim::godot {
namespace {

struct Knot {
  const KeyValue* value{};
  double time{};
};

/// The key before a stretch between two keys, those two, and the one after.
using Knots = std::array<Knot, 4>;

/// A track's keys, numbered on beyond both ends: a loop repeats them, a ping-pong mirrors them,
/// and otherwise the first and last stand in for the rest.
class Unrolled {
 public:
  Unrolled(const ValueTrack& track, Index size, const TrackTime& at)
      : track_(track),
        size_(size),
        length_(at.length),
        loop_(track.loop_wrap ? at.loop : Loop::None) {}

  Knot operator[](Index key) const {
    const Index inside = std::clamp(key, 0, size_ - 1);
    if (key == inside || loop_ == Loop::None) return {&track_.values[inside], track_.times[inside]};
    const bool before = key < 0;
    if (loop_ == Loop::Linear) {
      const Index twin = before ? key + size_ : key - size_;
      return {&track_.values[twin], track_.times[twin] + (before ? -length_ : length_)};
    }
    const Index twin = (before ? 0 : 2 * size_) - 1 - key;
    return {&track_.values[twin], (before ? 0 : 2 * length_) - track_.times[twin]};
  }

 private:
  const ValueTrack& track_;
  Index size_;
  double length_;
  Loop loop_;
};

/// A key's transition: above 1 it eases in, below 1 out, and a negative one does both.
double eased(double x, double transition) {
  x = std::clamp(x, 0.0, 1.0);
  if (transition >= 1) return portable::pow(x, transition);
  if (transition > 0) return 1 - portable::pow(1 - x, 1 / transition);
  if (x < 0.5) return portable::pow(2 * x, -transition) / 2;
  return 1 - portable::pow(2 - 2 * x, -transition) / 2;
}

float progress_between(const Knot& from, const Knot& to, double time) {
  const auto seconds = static_cast<float>(to.time - from.time);
  const float progress = negligible(seconds) ? 0 : static_cast<float>(time - from.time) / seconds;
  const float transition = from.value->transition;
  return transition == 1 ? progress : static_cast<float>(eased(progress, transition));
}

using KnotWeights = std::array<double, 4>;

/// A Catmull-Rom spline over uneven times, by Barry and Goldman's pyramid of linear steps.
KnotWeights cubic_weights(const Knots& knots, double progress) {
  const double time = knots[1].time + (knots[2].time - knots[1].time) * progress;
  const auto step = [&](KnotWeights a, const KnotWeights& b, Index from, Index to, double tie) {
    const double seconds = knots[to].time - knots[from].time;
    const double share = seconds == 0 ? tie : (time - knots[from].time) / seconds;
    for (Index i = 0; i < count(a); ++i) a[i] += (b[i] - a[i]) * share;
    return a;
  };
  const KnotWeights early = step({1, 0, 0, 0}, {0, 1, 0, 0}, 0, 1, 0);
  const KnotWeights middle = step({0, 1, 0, 0}, {0, 0, 1, 0}, 1, 2, 0.5);
  const KnotWeights late = step({0, 0, 1, 0}, {0, 0, 0, 1}, 2, 3, 1);
  return step(step(early, middle, 0, 2, 0), step(middle, late, 1, 3, 1), 1, 2, 0.5);
}

/// Measured from the second, so that equal values give exactly that value.
double weighted_sum(const KnotWeights& weights, const std::array<double, 4>& values,
                    const AnimatedProperty& property) {
  double sum = values[1];
  for (const Index i : {0, 2, 3}) sum = property.plus(sum, (values[i] - values[1]) * weights[i]);
  return sum;
}

double part_between(const Knots& knots, const KnotWeights& weights, Index i,
                    const AnimatedProperty& property) {
  const auto part = [&](Index knot) {
    return padded(knots[knot].value->numbers, property.width, i);
  };
  if (weights[0] == 0 && weights[3] == 0)
    return property.plus(part(1), (part(2) - part(1)) * weights[2]);
  return weighted_sum(weights, {part(0), part(1), part(2), part(3)}, property);
}

double shorter_turn(double from, double to) {
  const float turn = std::fmod(static_cast<float>(to) - static_cast<float>(from), kFullTurn);
  return std::fmod(2 * turn, kFullTurn) - turn;
}

double angle_between(const Knots& knots, const KnotWeights& weights,
                     const AnimatedProperty& property) {
  const auto angle = [&](Index knot) { return knots[knot].value->numbers[0]; };
  const double from = angle(1);
  const double to = from + shorter_turn(from, angle(2));
  return within_full_turn(weighted_sum(
      weights, {from + shorter_turn(from, angle(0)), from, to, to + shorter_turn(to, angle(3))},
      property));
}

/// The axis, times half the angle.
Vec3 logarithm(const Rotation& rotation) {
  return direction_of(rotation.v) * portable::atan2(sim::length(rotation.v), rotation.w);
}

Rotation exponential(const Vec3& half_turn) {
  return Rotation::about(direction_of(half_turn), 2 * sim::length(half_turn));
}

Rotation between(const Rotation& from, const Rotation& to, double progress) {
  return from * part_of(from.inverse() * to, progress);
}

/// A cubic is worked out as seen from each of its two ends, and the two results are mixed.
Rotation rotation_between(const Knots& knots, const KnotWeights& weights, double progress,
                          bool cubic) {
  std::array<Rotation, 4> turns;
  for (Index i = 0; i < count(turns); ++i) {
    turns[i] = rotation_in(knots[i].value->numbers).normalised();
  }
  if (!cubic) return between(turns[1], turns[2], progress);
  turns[0] = turns[0].beside(turns[1]);
  turns[2] = turns[2].beside(turns[1]);
  turns[3] = turns[3].beside(turns[2]);
  const auto seen_from = [&](const Rotation& end) {
    Vec3 sum{0};
    for (Index i = 0; i < count(turns); ++i)
      sum += logarithm(end.inverse() * turns[i]) * weights[i];
    return end * exponential(sum);
  };
  return between(seen_from(turns[1]), seen_from(turns[2]), progress);
}

/// Quirk: characters are interpolated as numbers, always linearly. Those that only one string has
/// come or go whole.
void string_between(const Knots& knots, double progress, const AnimatedProperty& property,
                    std::vector<double>& numbers) {
  const std::vector<double>& from = knots[1].value->numbers;
  const std::vector<double>& to = knots[2].value->numbers;
  const std::vector<double>& longer = from.size() > to.size() ? from : to;
  const double size = std::round(count(from) + (count(to) - count(from)) * progress);
  const Index shared = std::min(count(from), count(to));
  numbers.assign(longer.begin(), longer.begin() + static_cast<Index>(std::clamp<double>(
                                                      size, shared, count(longer))));
  for (Index i = 0; i < shared; ++i)
    numbers[i] = nearest_whole(part_between(knots, {0, 1 - progress, progress, 0}, i, property));
}

/// Quirk: between keys of two types the earlier one holds, unless they are an int and a float, or
/// arrays.
bool types_agree(const Knots& knots) {
  if (knots[1].value->form >= Form::Array) return true;
  const auto is_plain = [](Form form) { return form == Form::Integer || form == Form::Float; };
  return std::ranges::all_of(knots, [first = knots[0].value->form, &is_plain](const Knot& knot) {
    return knot.value->form == first || (is_plain(first) && is_plain(knot.value->form));
  });
}

void numbers_between(const Knots& knots, const KnotWeights& weights,
                     const AnimatedProperty& property, std::vector<double>& numbers) {
  const Index size = std::max(count(knots[1].value->numbers), count(knots[2].value->numbers));
  const Form form = knots[1].value->form;
  const bool one_form =
      std::ranges::all_of(knots, [&](const Knot& knot) { return knot.value->form == form; });
  numbers.resize(size);
  for (Index i = 0; i < size; ++i) {
    const double number = part_between(knots, weights, i, property);
    numbers[i] = one_form ? as_form(number, form) : number;
    if (property.rounding != ElementRounding::None) numbers[i] = nearest_whole(number);
  }
}

/// A Bézier track neither loops nor eases. Godot finds the point by ten halvings and a chord.
double bezier_at(const ValueTrack& track, double time) {
  const Index size = count(track.times);
  const Index key = nearest_key(track.times, time);
  if (key == kNone || key >= size - 1) return track.values[key == kNone ? 0 : size - 1].numbers[0];
  const std::vector<double>& from = track.values[key].numbers;
  const std::vector<double>& to = track.values[key + 1].numbers;
  const Vec2 first(track.times[key], from[0]);
  const Vec2 last(track.times[key + 1], to[0]);
  const auto point = [&](double t) {
    const double rest = 1 - t;
    return first * (rest * rest * rest) + (first + Vec2(from[3], from[4])) * (3 * rest * rest * t) +
           (last + Vec2(to[1], to[2])) * (3 * rest * t * t) + last * (t * t * t);
  };
  double low = 0;
  double high = 1;
  for (int halving = 0; halving < 10; ++halving) {
    const double middle = (low + high) / 2;
    (point(middle).x < time ? low : high) = middle;
  }
  const Vec2 left = point(low);
  const Vec2 chord = point(high) - left;
  return chord.x == 0 ? left.y : left.y + chord.y * (time - left.x) / chord.x;
}

}  // namespace

Index nearest_key(std::span<const double> times, double time, bool backward) {
  const auto first = std::partition_point(times.begin(), times.end(), [&](double key) {
    return backward ? above(time, key) : at_least(time, key);
  });
  if (backward && first == times.end()) return kNone;
  return static_cast<Index>(first - times.begin()) - (backward ? 0 : 1);
}

Rotation part_of(const Rotation& rotation, double share) {
  return exponential(logarithm(rotation.beside({})) * share);
}

float within_full_turn(double angle) { return static_cast<float>(wrapped(angle, kFullTurn)); }

const KeyValue* interpolate(const ValueTrack& track, const AnimatedProperty& property,
                            const TrackTime& at, std::vector<double>& numbers) {
  using enum KeyInterpolation;
  const Blending blending = property.blending;
  // Keys past the end do not count.
  const Index size = track.times.back() <= at.length ? count(track.times)
                                                     : nearest_key(track.times, at.length) + 1;
  if (track.interpolation == Bezier) {
    // Quirk: those do count, once the clip holds two.
    numbers.assign(1, size == 0 ? 0 : bezier_at(track, size == 1 ? track.times[0] : at.time));
    return track.values.data();
  }
  if (size == 0) return nullptr;
  const Unrolled keys(track, size, at);
  const bool backward = track.discrete && at.backward;
  const Index found = nearest_key(std::span(track.times).first(size), at.time, backward);
  const Index key = backward && found == kNone ? size : found;
  const Knot from = keys[key];
  const KeyValue* held = from.value;
  numbers = held->numbers;
  if (size == 1 || track.discrete || track.interpolation == Nearest || held->transition == 0 ||
      blending == Blending::Replace || blending == Blending::Unknown) {
    return held;
  }

  const bool cubic = track.interpolation == Cubic || track.interpolation == CubicAngle;
  const Knot to = keys[key + 1];
  const Knots knots{cubic ? keys[key - 1] : from, from, to, cubic ? keys[key + 2] : to};
  if (!types_agree(knots)) return held;
  const double progress = progress_between(from, to, at.time);
  const KnotWeights weights =
      cubic ? cubic_weights(knots, progress) : KnotWeights{0, 1 - progress, progress, 0};
  if (blending == Blending::String) {
    string_between(knots, progress, property, numbers);
  } else if (blending == Blending::Quaternion) {
    store(rotation_between(knots, weights, progress, cubic), numbers);
  } else if (track.interpolation == LinearAngle || track.interpolation == CubicAngle) {
    numbers[0] = angle_between(knots, weights, property);
  } else {
    numbers_between(knots, weights, property, numbers);
    // An array keeps its own length on a key.
    if (negligible(progress)) numbers.resize(held->numbers.size());
    if (alike(progress, 1.0)) numbers.resize(to.value->numbers.size());
  }
  return held;
}

}  // namespace gaitkeeper::sim::godot
