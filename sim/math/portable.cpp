#include "sim/math/portable.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "sim/math/wide.h"

// Each function reduces its argument to a small range, sums a Taylor series there, and carries the
// leading terms as `Wide` numbers so that only the last rounding counts.
namespace gaitkeeper::sim::portable {
namespace {

constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr Wide kHalfPi{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
constexpr double kHalfPiRest = -0x1.f1976b7ed8fbcp-110;
constexpr Wide kLn2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
/// atan(0), atan(1/4) ... atan(1).
constexpr std::array<Wide, 5> kQuarterArcs{{{0, 0},
                                            {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                            {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                            {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                            {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}}};

/// 1/first!, 1/(first + stride)! ...
template <std::size_t Count>
constexpr std::array<double, Count> inverse_factorials(int first, int stride) {
  std::array<double, Count> terms{};
  for (std::size_t i = 0; i < Count; ++i) {
    double factorial = 1;
    for (int n = 2; n <= first + stride * static_cast<int>(i); ++n) factorial *= n;
    terms[i] = 1 / factorial;
  }
  return terms;
}

/// 1/first, 1/(first + 2) ...
template <std::size_t Count>
constexpr std::array<double, Count> inverse_odds(int first) {
  std::array<double, Count> terms{};
  for (std::size_t i = 0; i < Count; ++i) terms[i] = 1.0 / (first + 2 * static_cast<int>(i));
  return terms;
}

template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
  double sum = 0;
  for (std::size_t i = Count; i-- > 0;) sum = sum * x + terms[i];
  return sum;
}

double nearest_whole(double x) { return std::floor(x + 0.5); }

struct QuarterTurns {
  int count{};  ///< 0 to 3.
  Wide rest;    ///< About -pi/4 to pi/4.
};

QuarterTurns to_quarter_turns(double x) {
  // Past this, neighbouring doubles are degrees apart, and any bounded answer will do.
  if (std::abs(x) > 1e14) x = std::fmod(x, 2 * kPi);
  const double count = nearest_whole(x / kHalfPi.high);
  if (count == 0) return {0, {x}};
  const Wide whole = exact_product(count, kHalfPi.high);
  const Wide rest = exact_sum(x - whole.high, -whole.low) - exact_product(count, kHalfPi.low) -
                    Wide{count * kHalfPiRest};
  return {static_cast<int>(count - 4 * std::floor(count / 4)), rest};
}

Wide small_sine(Wide x) {
  constexpr auto kTerms = inverse_factorials<9>(3, 2);
  const double square = x.high * x.high;
  return exact_sum(x.high,
                   x.low * (1 - square / 2) - x.high * square * polynomial(kTerms, -square));
}

Wide small_cosine(Wide x) {
  constexpr auto kTerms = inverse_factorials<8>(4, 2);
  const Wide square = x * x;
  return Wide{1} - Wide{square.high / 2, square.low / 2} +
         Wide{square.high * square.high * polynomial(kTerms, -square.high)};
}

Wide sine_after(int quarter_turns, Wide rest) {
  const Wide value = quarter_turns % 2 == 0 ? small_sine(rest) : small_cosine(rest);
  return quarter_turns % 4 < 2 ? value : -value;
}

/// For a ratio from 0 to 1.
Wide small_arc(Wide ratio) {
  constexpr auto kTerms = inverse_odds<9>(3);
  const double quarters = nearest_whole(4 * ratio.high);
  const Wide anchor{quarters / 4};
  const Wide rest = (ratio - anchor) / (Wide{1} + ratio * anchor);
  const double square = rest.high * rest.high;
  return kQuarterArcs[static_cast<std::size_t>(quarters)] + rest -
         Wide{rest.high * square * polynomial(kTerms, -square)};
}

/// The angle of (x, y), or of (-x, y) if `mirrored`. Neither is negative, and the larger is near 1.
double upper_angle(Wide y, Wide x, bool mirrored) {
  const Wide angle = y.high <= x.high ? small_arc(y / x) : kHalfPi - small_arc(x / y);
  return mirrored ? (kHalfPi + kHalfPi - angle).high : angle.high;
}

/// sqrt(1 - x^2), for x from 0 to 1.
Wide other_leg(double x) {
  const Wide square = exact_sum(1, -x) * exact_sum(1, x);
  const double root = std::sqrt(square.high);
  if (root == 0) return {};
  return exact_sum(root, (square - exact_product(root, root)).high / (2 * root));
}

/// e^x * 2^twos, for x within ln(2)/2 of 0.
double scaled_exp(Wide x, double twos) {
  constexpr auto kTerms = inverse_factorials<13>(3, 1);
  const Wide square = x * x;
  const Wide sum = Wide{1} + x + Wide{square.high / 2, square.low / 2} +
                   Wide{square.high * x.high * polynomial(kTerms, x.high)};
  return std::ldexp(sum.high, static_cast<int>(twos));
}

constexpr double kExpLimit = 800;  // Past both overflow and underflow.

double wide_exp(Wide x) {
  if (std::abs(x.high) > kExpLimit) return x.high > 0 ? kInfinity : 0;
  const double twos = nearest_whole(x.high / kLn2.high);
  return scaled_exp(x - kLn2 * Wide{twos}, twos);
}

/// For a finite x above 0: ln(m) = 2 atanh((m - 1) / (m + 1)).
Wide wide_log(double x) {
  constexpr auto kTerms = inverse_odds<12>(5);
  int twos = 0;
  double mantissa = std::frexp(x, &twos);
  if (mantissa * mantissa < 0.5) {
    mantissa *= 2;
    --twos;
  }
  const Wide ratio = Wide{mantissa - 1} / exact_sum(mantissa, 1);
  const Wide square = ratio * ratio;
  const Wide cube = square * ratio;
  const Wide half =
      ratio + cube / Wide{3} + Wide{cube.high * square.high * polynomial(kTerms, square.high)};
  return kLn2 * Wide{static_cast<double>(twos)} + half + half;
}

/// For a base that is not negative.
double positive_pow(double base, double exponent) {
  if (base == 1) return 1;
  if (base == 0 || std::isinf(base) || std::abs(exponent) > 1e30) {
    return (base > 1) == (exponent > 0) ? kInfinity : 0;
  }
  return wide_exp(wide_log(base) * Wide{exponent});
}

}  // namespace

double sin(double x) {
  if (!std::isfinite(x)) return kNotANumber;
  if (x == 0) return x;
  const QuarterTurns turns = to_quarter_turns(x);
  return sine_after(turns.count, turns.rest).high;
}

double cos(double x) {
  if (!std::isfinite(x)) return kNotANumber;
  const QuarterTurns turns = to_quarter_turns(x);
  return sine_after(turns.count + 1, turns.rest).high;
}

double tan(double x) {
  if (!std::isfinite(x)) return kNotANumber;
  if (x == 0) return x;
  const QuarterTurns turns = to_quarter_turns(x);
  return (sine_after(turns.count, turns.rest) / sine_after(turns.count + 1, turns.rest)).high;
}

double asin(double x) {
  const double size = std::abs(x);
  if (!(size <= 1)) return kNotANumber;
  return std::copysign(upper_angle({size}, other_leg(size), false), x);
}

double acos(double x) {
  const double size = std::abs(x);
  if (!(size <= 1)) return kNotANumber;
  return upper_angle(other_leg(size), {size}, x < 0);
}

double atan(double x) { return portable::atan2(x, 1); }

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return kNotANumber;
  double up = std::abs(y);
  double along = std::abs(x);
  if (std::isinf(up) || std::isinf(along)) {
    up = std::isinf(up) ? 1 : 0;
    along = std::isinf(along) ? 1 : 0;
  }
  if (up == 0) return std::copysign(std::signbit(x) ? kPi : 0.0, y);
  int twos = 0;
  std::frexp(std::max(up, along), &twos);
  return std::copysign(
      upper_angle({std::ldexp(up, -twos)}, {std::ldexp(along, -twos)}, std::signbit(x)), y);
}

double exp(double x) { return std::isnan(x) ? kNotANumber : wide_exp({x}); }

double exp2(double x) {
  if (std::isnan(x)) return kNotANumber;
  if (std::abs(x) > 2 * kExpLimit) return x > 0 ? kInfinity : 0;
  const double twos = nearest_whole(x);
  return scaled_exp(kLn2 * Wide{x - twos}, twos);
}

double log(double x) {
  if (!(x >= 0)) return kNotANumber;
  if (x == 0) return -kInfinity;
  return std::isinf(x) ? x : wide_log(x).high;
}

double pow(double base, double exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (std::isnan(base) || std::isnan(exponent)) return kNotANumber;
  const bool whole = std::floor(exponent) == exponent;
  if (base < 0 && std::isfinite(base) && !whole) return kNotANumber;
  const bool odd = whole && std::floor(exponent / 2) != exponent / 2;
  const double size = positive_pow(std::abs(base), exponent);
  return odd ? std::copysign(size, base) : size;
}

}  // namespace gaitkeeper::sim::portable
