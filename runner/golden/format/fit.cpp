#include "runner/golden/format/fit.h"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "runner/golden/trace/track.h"

namespace gaitkeeper::runner::golden {
namespace {

/// A cubic from the previous tick passes through any three points.
constexpr std::size_t kShortestCurve = 3;

struct Fit {
  Piece piece;
  std::size_t predicted{};
};

/// Fits the shapes that move, to points that start with a number.
class Fitter {
 public:
  Fitter(std::span<const TrackPoint> points, const TrackScale& scale, sim::Ticks before,
         double from)
      : points_(points), scale_(scale), before_(before), from_(from) {}

  /// Narrows the speeds that fit with each point, then takes the one with the fewest digits.
  Fit play(double first) {
    double lowest = -std::numeric_limits<double>::max();
    double highest = -lowest;
    const double slack = std::max(scale_.precision, 1e-12);
    const double origin = unwrapped(0) + (first - points_[0].number);
    for (std::size_t i = 1; i < points_.size() && points_[i].word.empty(); ++i) {
      const double seconds = sim::to_seconds(points_[i].tick - points_[0].tick, scale_.rate);
      const double low = std::max(lowest, (unwrapped(i) - origin - slack) / seconds);
      const double high = std::min(highest, (unwrapped(i) - origin + slack) / seconds);
      if (low > high) break;
      lowest = low;
      highest = high;
    }
    Piece piece{.shape = Piece::Shape::Play, .start = points_[0].tick, .from = first};
    for (std::int64_t scale = 1; scale <= 1'000'000'000'000; scale *= 10) {
      piece.speed = round_to(lowest / 2 + highest / 2, 1 / static_cast<double>(scale));
      if (piece.speed >= lowest && piece.speed <= highest) break;
    }
    return {piece, count_predicted(piece, points_, scale_)};
  }

  /// Doubles the length until it fails, then bisects.
  Fit longest(Piece::Shape shape, std::size_t shortest) {
    Piece best;
    std::size_t good = shortest - 1;
    std::size_t bad = points_.size() + 1;
    for (std::size_t length = shortest; length > good && length < bad;) {
      const Piece piece = through(shape, length);
      if (count_predicted(piece, points_.first(length), scale_) == length) {
        best = piece;
        good = length;
      } else if (length == shortest) {
        return {};
      } else {
        bad = length;
      }
      length = bad > points_.size() ? std::min(length * 2, points_.size()) : (good + bad) / 2;
    }
    return {best, good < shortest ? 0 : good};
  }

 private:
  /// A point's number, continued from `from_` across the seams of a loop.
  double unwrapped(std::size_t index) {
    if (scale_.loop <= 0) return points_[index].number;
    while (unwrapped_.size() <= index) {
      const double last = unwrapped_.empty() ? from_ : unwrapped_.back();
      const double next = points_[unwrapped_.size()].number;
      unwrapped_.push_back(last + offset_between(last, next, scale_.loop));
    }
    return unwrapped_[index];
  }

  Piece through(Piece::Shape shape, std::size_t length) {
    Piece piece{.shape = shape,
                .start = before_,
                .length = points_[length - 1].tick - before_,
                .from = from_,
                .to = round_to(unwrapped(length - 1), scale_.precision)};
    if (shape == Piece::Shape::Curve) {
      piece.early = round_to(cubic_at(1.0 / 3, length), scale_.precision);
      piece.late = round_to(cubic_at(2.0 / 3, length), scale_.precision);
    }
    return piece;
  }

  /// Lagrange's cubic through the ends and the quarters, which keeps the worst error small.
  double cubic_at(double share, std::size_t length) {
    const std::size_t quarter = std::max<std::size_t>(length / 4, 1);
    const std::array<std::size_t, 3> picks{quarter - 1, length - quarter - 1, length - 1};
    std::array<double, 4> ticks{};
    std::array<double, 4> values{from_};
    for (std::size_t i = 0; i < picks.size(); ++i) {
      ticks[i + 1] = static_cast<double>(points_[picks[i]].tick - before_);
      values[i + 1] = unwrapped(picks[i]);
    }
    double sum = 0;
    for (std::size_t i = 0; i < ticks.size(); ++i) {
      double term = values[i];
      for (std::size_t j = 0; j < ticks.size(); ++j) {
        if (j != i) term *= (share * ticks.back() - ticks[j]) / (ticks[i] - ticks[j]);
      }
      sum += term;
    }
    return sum;
  }

  std::span<const TrackPoint> points_;
  TrackScale scale_;
  sim::Ticks before_;
  double from_;
  std::vector<double> unwrapped_;
};

}  // namespace

double round_to(double value, double step) {
  if (step <= 0) return value + 0.0;
  const double scale = std::floor(1 / step + 0.5);
  const double rounded = std::floor(value * scale + 0.5) / scale;
  return (is_within(rounded, value, step) ? rounded : value) + 0.0;
}

std::size_t count_predicted(const Piece& piece, std::span<const TrackPoint> points,
                            const TrackScale& scale) {
  const auto missed = std::find_if(points.begin(), points.end(), [&](const TrackPoint& point) {
    if (point.word != piece.word) return true;
    return point.word.empty() && !is_within(piece.at(point.tick, scale.rate, scale.loop),
                                            point.number, scale.precision, scale.loop);
  });
  return static_cast<std::size_t>(missed - points.begin());
}

Piece fit_piece(const Piece& previous, sim::Ticks before, std::span<const TrackPoint> points,
                const TrackScale& scale) {
  if (!points[0].word.empty()) return {.word = points[0].word};
  Fit best{{.to = round_to(points[0].number, scale.precision)}};
  best.predicted = count_predicted(best.piece, points, scale);
  const double first = best.piece.to;
  const auto consider = [&](const Fit& fit) {
    if (fit.predicted > best.predicted) best = fit;
  };
  Fitter fitter(points, scale, before, previous.at(before, scale.rate, scale.loop));
  if (scale.plays) consider(fitter.play(first));
  if (previous.word.empty()) {
    consider(fitter.longest(Piece::Shape::Ramp, std::max<std::size_t>(best.predicted + 1, 2)));
    const Fit curve =
        fitter.longest(Piece::Shape::Curve, std::max(best.predicted + 2, kShortestCurve));
    // A jump into a ramp reads better as those two.
    const bool straight =
        curve.predicted == kShortestCurve &&
        is_within(points[0].number + points[2].number, 2 * points[1].number, scale.precision);
    if (!straight) consider(curve);
  }
  return best.piece;
}

}  // namespace gaitkeeper::runner::golden
