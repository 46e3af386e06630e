#include "sim/math/blend_curve.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/math/portable.h"

namespace gaitkeeper::sim {
namespace {

double circular_in(double x) { return 1 - std::sqrt(1 - x * x); }
double exponential_in(double x) { return portable::exp2(10 * (x - 1)); }

double in_out(double (*in)(double), double x) {
  return x < 0.5 ? in(2 * x) / 2 : 1 - in(2 - 2 * x) / 2;
}

double curve_shape(BlendCurve curve, double x) {
  switch (curve) {
    case BlendCurve::Linear:
      return x;
    case BlendCurve::Cubic:
    case BlendCurve::HermiteCubic:
      return x * x * (3 - 2 * x);
    case BlendCurve::Sinusoidal:
      return (1 - portable::cos(kPi * x)) / 2;
    case BlendCurve::QuadraticInOut:
      return in_out([](double t) { return t * t; }, x);
    case BlendCurve::CubicInOut:
      return in_out([](double t) { return t * t * t; }, x);
    case BlendCurve::QuarticInOut:
      return in_out([](double t) { return t * t * t * t; }, x);
    case BlendCurve::QuinticInOut:
      return in_out([](double t) { return t * t * t * t * t; }, x);
    case BlendCurve::CircularIn:
      return circular_in(x);
    case BlendCurve::CircularOut:
      return 1 - circular_in(1 - x);
    case BlendCurve::CircularInOut:
      return in_out(circular_in, x);
    case BlendCurve::ExponentialIn:
      return exponential_in(x);
    case BlendCurve::ExponentialOut:
      return 1 - exponential_in(1 - x);
    case BlendCurve::ExponentialInOut:
      return in_out(exponential_in, x);
  }
  return x;
}

}  // namespace

const std::vector<std::string>& blend_curve_names() {
  static const std::vector<std::string> names{"linear",           "cubic",
                                              "hermite_cubic",    "sinusoidal",
                                              "quadratic_in_out", "cubic_in_out",
                                              "quartic_in_out",   "quintic_in_out",
                                              "circular_in",      "circular_out",
                                              "circular_in_out",  "exponential_in",
                                              "exponential_out",  "exponential_in_out"};
  return names;
}

double ease(BlendCurve curve, double x) {
  if (!(x > 0)) return 0;
  if (x >= 1) return 1;
  return std::clamp(curve_shape(curve, x), 0.0, 1.0);
}

std::string describe_curve(const std::function<double(double)>& curve) {
  std::string text = "custom";
  bool linear = true;
  for (int tenth = 0; tenth <= 10; ++tenth) {
    const double value = std::round(curve(tenth / 10.0) * 1000) / 1000 + 0.0;
    linear = linear && value == tenth / 10.0;
    text += fmt::format(" {}", value);
  }
  return linear ? "linear" : text;
}

}  // namespace gaitkeeper::sim
