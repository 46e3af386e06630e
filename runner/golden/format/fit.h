#pragma once

#include <cstddef>
#include <span>

#include "runner/golden/format/piece.h"

namespace gaitkeeper::runner::golden {

struct TrackPoint {
  sim::Ticks tick{};
  double number{};
  Name word;  ///< In place of `number`.
};

/// How a track is written.
struct TrackScale {
  double rate{};
  double precision{};
  double loop{};
  bool plays{};  ///< It is a clip's time.
};

/// How many of the points, from the first, the piece gives to within the precision.
[[nodiscard]] std::size_t count_predicted(const Piece& piece, std::span<const TrackPoint> points,
                                          const TrackScale& scale);

/// The piece that predicts the most points, and at least the first; the simplest of equals. The
/// points are of consecutive frames, and `previous` held at the tick `before` them.
[[nodiscard]] Piece fit_piece(const Piece& previous, sim::Ticks before,
                              std::span<const TrackPoint> points, const TrackScale& scale);

/// To a multiple of `step`, which is a power of ten, or 0 to leave it.
[[nodiscard]] double round_to(double value, double step);

}  // namespace gaitkeeper::runner::golden
