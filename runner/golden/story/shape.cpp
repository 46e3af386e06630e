#include "runner/golden/story/shape.h"

#include <algorithm>
#include <cmath>

#include "sim/base/index.h"

namespace gaitkeeper::runner::golden {
namespace {

constexpr double kLeastShapeDifference = 0.02;
constexpr sim::Index kFewestShapeSteps = 4;

std::vector<double> after_a_zero(const std::vector<float>& shape) {
  std::vector<double> weights{0};
  weights.insert(weights.end(), shape.begin(), shape.end());
  return weights;
}

double weight_at(const std::vector<double>& weights, double step) {
  const auto before = std::min(static_cast<sim::Index>(step), sim::count(weights) - 2);
  return std::lerp(weights[before], weights[before + 1], std::min(step - before, 1.0));
}

/// How far `weight` is outside what the curve may be between two of its steps.
double distance_from(const std::vector<double>& weights, double from, double to, double weight) {
  double low = std::min(weight_at(weights, from), weight_at(weights, to));
  double high = std::max(weight_at(weights, from), weight_at(weights, to));
  double bend = 0;  // Bounds the error of a straight line between ticks.
  const sim::Index last = std::min(static_cast<sim::Index>(to) + 1, sim::count(weights) - 2);
  for (sim::Index i = std::max(static_cast<sim::Index>(from), 1); i <= last; ++i) {
    bend = std::max(bend, std::abs(weights[i - 1] - 2 * weights[i] + weights[i + 1]));
    if (i < from || i > to) continue;
    low = std::min(low, weights[i]);
    high = std::max(high, weights[i]);
  }
  return std::max(low - weight, weight - high) - bend / 2;
}

/// Both run from before the first step to after the last.
std::optional<ShapeDifference> compare_steps(const std::vector<double>& was,
                                             const std::vector<double>& now) {
  const double old_steps = sim::count(was) - 1;
  const double new_steps = sim::count(now) - 1;
  if (std::min(old_steps, new_steps) < kFewestShapeSteps) return std::nullopt;
  std::optional<ShapeDifference> worst;
  double furthest = kLeastShapeDifference;
  for (sim::Index step = 1; step < sim::count(now) - 1; ++step) {
    // Each fade ends somewhere within its last step.
    const double distance = distance_from(was, step * (old_steps - 1) / new_steps,
                                          step * old_steps / (new_steps - 1), now[step]);
    if (distance <= furthest) continue;
    furthest = distance;
    worst = {step / new_steps, weight_at(was, step * old_steps / new_steps), now[step]};
  }
  return worst;
}

}  // namespace

std::optional<ShapeDifference> compare_shapes(const LoggedEvent& expected,
                                              const LoggedEvent& actual) {
  const std::vector<float>& was = expected.shape;
  const std::vector<float>& now = actual.shape;
  if (expected.settled < 0 || actual.settled < 0 || was.empty() || now.empty()) return std::nullopt;
  const auto worst = compare_steps(after_a_zero(was), after_a_zero(now));
  if (!worst || std::max(was.front(), now.front()) > kLeastShapeDifference) return worst;
  // A slow start looks like Godot's, where the transition's own tick takes no step.
  return compare_steps({was.begin(), was.end()}, {now.begin(), now.end()}) ? worst : std::nullopt;
}

}  // namespace gaitkeeper::runner::golden
