#pragma once

#include <cmath>
#include <cstdint>

#include "runner/golden/trace/name.h"
#include "sim/math/time.h"

namespace gaitkeeper::runner::golden {

/// What one line of a golden says of a track, from its tick until the track's next line. The
/// arithmetic here is part of the format: goldens with a tolerance of 0 depend on every bit.
struct Piece {
  enum class Shape : std::uint8_t {
    Hold,   ///< `to`, or `word`.
    Ramp,   ///< From `from` to `to` in `length` ticks, then `to`.
    Curve,  ///< The same, along the cubic that passes `early` and `late` at the thirds.
    Play,   ///< `from`, advancing by `speed` each second.
  };
  Shape shape{};
  sim::Ticks start{};  ///< The tick at which it is `from`.
  sim::Ticks length{};
  double from{};
  double to{};
  double early{};
  double late{};
  double speed{};
  Name word;

  [[nodiscard]] bool has_settled(sim::Ticks tick) const {
    return shape != Shape::Play && tick - start >= length;
  }

  /// `loop` is the length at which a clip's time wraps, or 0.
  [[nodiscard]] double at(sim::Ticks tick, double rate, double loop) const {
    if (shape == Shape::Hold) return to;
    const double value = unwrapped(tick, rate);
    if (loop <= 0 || (value >= 0 && value < loop)) return value;
    return value - loop * std::floor(value / loop);
  }

 private:
  [[nodiscard]] double unwrapped(sim::Ticks tick, double rate) const {
    const auto elapsed = static_cast<double>(tick - start);
    if (shape == Shape::Play) return from + speed * elapsed / rate;
    if (tick - start >= length) return to;
    const double share = elapsed / static_cast<double>(length);
    if (shape == Shape::Ramp) return from + (to - from) * share;
    // Newton's forward differences, in steps of a third.
    const double steps = 3 * share;
    const double first = early - from;
    const double second = late - early - first;
    const double third = to - late - (late - early) - second;
    return from + steps * (first + (steps - 1) * (second / 2 + (steps - 2) * third / 6));
  }
};

/// The word for a value that does not exist, and for a masked weight that is the plain one.
[[nodiscard]] inline Name none_word() {
  static const Name kNone("none");
  return kNone;
}

}  // namespace gaitkeeper::runner::golden
