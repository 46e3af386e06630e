#include "runner/golden/difference/margins.h"

#include <algorithm>

namespace gaitkeeper::runner::golden {

Margins::Margins(const TraceHeader& expected, const TraceHeader& actual,
                 ToleranceSettings tolerance)
    : tolerance_(std::move(tolerance)) {
  for (std::size_t i = 0; i < kMeasureNames.size(); ++i) {
    const auto measure = static_cast<Measure>(i);
    rounding_[i] = expected.precision(measure) + actual.precision(measure);
    least_[i] = of(measure, {});
    const bool general = measure < Measure::Curve;
    if (general && expected.has(measure) &&
        tolerance_of(tolerance_, measure, {}) < 2 * rounding_[i]) {
      too_fine_ = measure;
    }
  }
  const auto visit = [&](Channel channel, const MemberTolerance& members) {
    const Measure measure = measure_of(channel);
    const auto i = static_cast<std::size_t>(measure);
    for (const MemberTolerance::Member& member : members.members) {
      least_[i] = std::min(least_[i], of(measure, Name(member.named.name)));
    }
    for (const std::string& name : expected.entry(channel).members) {
      if (members.of(name) < 2 * rounding_[i]) too_fine_ = measure;
    }
  };
  visit(Channel::Curves, tolerance_.curve);
  visit(Channel::Variables, tolerance_.variable);
  visit(Channel::Bones, tolerance_.bone);
}

double Margins::of(Measure measure, Name member) const {
  const double rounding = rounding_[static_cast<std::size_t>(measure)];
  return std::max(tolerance_of(tolerance_, measure, member.text()) - rounding, rounding);
}

}  // namespace gaitkeeper::runner::golden
