#include "sim/math/portable.h"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "sim/math/random.h"

namespace gaitkeeper::sim {
namespace {

constexpr double kInf = std::numeric_limits<double>::infinity();
constexpr int kDraws = 4000;

/// The system's long double functions are the reference. Where they are no wider than double,
/// their own error counts too.
constexpr double kMostUlps = std::numeric_limits<long double>::digits > 53 ? 1 : 2.5;

double ulps_between(double ours, long double exact) {
  const double size = std::abs(static_cast<double>(exact));
  return static_cast<double>(std::abs(ours - exact) / (std::nextafter(size, kInf) - size));
}

void expect_accurate(double (*ours)(double), long double (*exact)(long double), double low,
                     double high) {
  Random random(1);
  for (int i = 0; i < kDraws; ++i) {
    const double x = random.between(low, high);
    ASSERT_LE(ulps_between(ours(x), exact(x)), kMostUlps) << std::hexfloat << x;
  }
}

/// Equal values, signs of zero and NaNs; ordinary numbers may differ in their last place.
void expect_like_c(double ours, double theirs) {
  if (std::isnan(theirs)) {
    EXPECT_TRUE(std::isnan(ours)) << ours;
    return;
  }
  EXPECT_DOUBLE_EQ(ours, theirs);
  EXPECT_EQ(std::signbit(ours), std::signbit(theirs));
}

TEST(Portable, TrigonometryIsWithinOneUlp) {
  for (const double reach : {1e-8, 1.0, 10.0, 1e6, 1e13}) {
    expect_accurate(portable::sin, sinl, -reach, reach);
    expect_accurate(portable::cos, cosl, -reach, reach);
    expect_accurate(portable::tan, tanl, -reach, reach);
    expect_accurate(portable::atan, atanl, -reach, reach);
  }
  for (const double low : {-1.0, 1 - 1e-9}) {
    expect_accurate(portable::asin, asinl, low, 1);
    expect_accurate(portable::acos, acosl, low, 1);
  }
}

TEST(Portable, SineIsAccurateBesideItsZeros) {
  for (int turns = 1; turns < 1000; ++turns) {
    ASSERT_LE(ulps_between(portable::sin(turns * kPi), sinl(turns * kPi)), kMostUlps) << turns;
  }
}

TEST(Portable, ExponentialsAndLogarithmsAreWithinOneUlp) {
  for (const double reach : {1e-8, 1.0, 700.0}) {
    expect_accurate(portable::exp, expl, -reach, reach);
    expect_accurate(portable::exp2, exp2l, -reach, reach);
  }
  for (const double high : {1e-310, 2.0, 1e300}) expect_accurate(portable::log, logl, 0, high);
  expect_accurate(portable::log, logl, 1 - 1e-6, 1 + 1e-6);
}

TEST(Portable, FunctionsOfTwoNumbersAreWithinOneUlp) {
  Random random(2);
  for (int i = 0; i < kDraws; ++i) {
    const double a = random.between(-10, 10);
    const double b = random.between(-10, 10);
    ASSERT_LE(ulps_between(portable::atan2(a, b), atan2l(a, b)), kMostUlps) << a << ", " << b;
    ASSERT_LE(ulps_between(portable::pow(std::abs(a), 6 * b), powl(std::abs(a), 6 * b)), kMostUlps)
        << a << ", " << b;
  }
}

TEST(Portable, RoundResultsAreExact) {
  EXPECT_EQ(portable::pow(10, 15), 1e15);
  EXPECT_EQ(portable::pow(-3, 3), -27);
  EXPECT_EQ(portable::pow(49, 0.5), 7);
  EXPECT_EQ(portable::exp2(-10), 1.0 / 1024);
  EXPECT_EQ(portable::sin(radians(90)), 1);
  EXPECT_EQ(degrees(portable::atan2(3, 3)), 45);
  EXPECT_EQ(degrees(portable::atan2(-3, 0)), -90);
  EXPECT_EQ(degrees(portable::atan2(3, -3)), 135);
  EXPECT_EQ(degrees(portable::atan2(0, -3)), 180);
}

TEST(Portable, SpecialValuesFollowC) {
  const auto values = {0.0, -0.0, 1.0,   -1.0, 0.5,   -0.5,
                       2.0, -3.0, 1e300, kInf, -kInf, std::nan("")};
  for (const double a : values) {
    SCOPED_TRACE(a);
    expect_like_c(portable::asin(a), std::asin(a));
    expect_like_c(portable::acos(a), std::acos(a));
    expect_like_c(portable::exp(a), std::exp(a));
    expect_like_c(portable::exp2(a), std::exp2(a));
    expect_like_c(portable::log(a), std::log(a));
    for (const double b : values) {
      SCOPED_TRACE(b);
      expect_like_c(portable::atan2(a, b), std::atan2(a, b));
      expect_like_c(portable::pow(a, b), std::pow(a, b));
    }
  }
  EXPECT_TRUE(std::isnan(portable::sin(kInf)));
  EXPECT_LE(std::abs(portable::cos(1e300)), 1);
}

TEST(Portable, AHalfTurnWrapsToThePositiveSide) {
  EXPECT_EQ(wrap_degrees(180), 180);
  EXPECT_EQ(wrap_degrees(-180), 180);
  EXPECT_EQ(wrap_degrees(181), -179);
  EXPECT_EQ(wrap_degrees(-730), -10);
}

}  // namespace
}  // namespace gaitkeeper::sim
