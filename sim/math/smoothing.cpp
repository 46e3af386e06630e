#include "sim/math/smoothing.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/math/portable.h"

namespace gaitkeeper::sim {
namespace {

/// A step this short repeats a mean's last output.
constexpr double kShortestSmoothedStep = 1e-4;

double weight_at_age(SmoothingType type, double age) {
  if (type == SmoothingType::Averaged) return 1;
  return 1 - (type == SmoothingType::Linear ? age : age * age * age);
}

/// The exact step of x'' = −ω²x − 2ζωx'.
void relax_spring(double& x, double& v, double omega, double zeta, double dt) {
  const double decay = zeta * omega;
  const double spread = omega * std::sqrt(std::abs(zeta * zeta - 1));
  double even = portable::exp(-decay * dt);
  double odd = even * dt;
  if (zeta < 1) {
    odd = even * portable::sin(spread * dt) / spread;
    even *= portable::cos(spread * dt);
  } else if (zeta > 1) {
    const double slow = portable::exp((spread - decay) * dt);
    const double fast = portable::exp(-(spread + decay) * dt);
    even = (slow + fast) / 2;
    odd = (slow - fast) / (2 * spread);
  }
  const double next = x * even + (v + decay * x) * odd;
  v = v * even - (decay * v + omega * omega * x) * odd;
  x = next;
}

}  // namespace

double Smoother::step(const Smoothing& smoothing, double input, Ticks span, double tick_rate) {
  if (smoothing.time <= kTimeMargin) return input;
  const double dt = to_seconds(span, tick_rate);
  if (!std::exchange(started_, true)) {
    history_.clear();
    output_ = input;
    velocity_ = 0;
  }
  if (smoothing.chases()) return output_ = chase(smoothing, input, dt);
  if (dt <= kShortestSmoothedStep) return output_;
  clock_ += span;
  return output_ = mean(smoothing, input, tick_rate);
}

double Smoother::mean(const Smoothing& smoothing, double input, double tick_rate) {
  const auto age_of = [&](const Sample& sample) {
    return to_seconds(clock_ - sample.at, tick_rate);
  };
  history_.reserve(static_cast<std::size_t>(smoothing.time * std::min(tick_rate, 1e4)) + 1);
  std::erase_if(history_,
                [&](const Sample& old) { return has_reached(age_of(old), smoothing.time); });
  history_.push_back({clock_, input});
  // Summed as differences, so that a steady input comes out exactly.
  double sum = 0;
  double total = 0;
  for (const Sample& sample : history_) {
    const double weight = weight_at_age(smoothing.type, age_of(sample) / smoothing.time);
    sum += weight * (sample.value - input);
    total += weight;
  }
  return input + sum / total;
}

double Smoother::chase(const Smoothing& smoothing, double input, double dt) {
  double lag = output_ - input;
  if (smoothing.type == SmoothingType::Exponential) {
    lag *= portable::exp(-dt / smoothing.time);
  } else {
    relax_spring(lag, velocity_, 2 / smoothing.time, smoothing.damping, dt);
  }
  // It would never arrive, and the sample that it left would keep a trace of weight for ever.
  if (std::abs(lag) < 1e-9 && std::abs(velocity_) < 1e-9) lag = velocity_ = 0;
  if (smoothing.max_speed == 0) return input + lag;
  velocity_ = std::clamp(velocity_, -smoothing.max_speed, smoothing.max_speed);
  const double reach = smoothing.max_speed * dt;
  return std::clamp(input + lag, output_ - reach, output_ + reach);
}

}  // namespace gaitkeeper::sim
