#include "runner/golden/trace/header.h"

#include <algorithm>

#include "sim/base/suggest.h"

namespace gaitkeeper::runner::golden {
namespace {

double finest(const MemberTolerance& tolerance, const std::vector<Named>& members) {
  double result = members.empty() ? tolerance.general : tolerance.of(members.front().name);
  for (const Named& member : members) result = std::min(result, tolerance.of(member.name));
  return result;
}

/// A power of ten, at most a tenth of the tolerance. A loose tolerance does not coarsen it, so the
/// golden stays good when the tolerance returns to its default.
double precision_for(double tolerance, double default_tolerance) {
  const double wanted = std::min(tolerance, default_tolerance) * 0.1000001;
  for (std::int64_t scale = 1; scale <= 1'000'000'000'000; scale *= 10) {
    const double precision = 1 / static_cast<double>(scale);
    if (precision <= wanted) return precision;
  }
  return 0;
}

}  // namespace

Measure measure_of(Channel channel) {
  if (channel == Channel::Curves) return Measure::Curve;
  if (channel == Channel::Variables) return Measure::Variable;
  return channel == Channel::Bones ? Measure::Bone : Measure::Movement;
}

double tolerance_of(const ToleranceSettings& tolerance, Measure measure, std::string_view member) {
  switch (measure) {
    case Measure::Weight:
      return tolerance.weight;
    case Measure::Time:
      return tolerance.time;
    case Measure::Movement:
      return tolerance.movement;
    case Measure::Curve:
      return tolerance.curve.of(member);
    case Measure::Variable:
      return tolerance.variable.of(member);
    case Measure::Bone:
      break;
  }
  return tolerance.bone.of(member);
}

bool TraceHeader::has(Measure measure) const {
  switch (measure) {
    case Measure::Weight:
      return has(Channel::Weights) || has(Channel::Clips);
    case Measure::Time:
      return has(Channel::Clips);
    case Measure::Movement:
      return has(Channel::Movement) || has(Channel::RootMotion);
    case Measure::Curve:
      return has(Channel::Curves);
    case Measure::Variable:
      return has(Channel::Variables);
    case Measure::Bone:
      break;
  }
  return has(Channel::Bones);
}

bool TraceHeader::has(sim::EventType type) const {
  if (type == sim::EventType::NotifyDropped) return has(Channel::Dropped);
  return sim::is_notify(type) || type == sim::EventType::Transition ||
         type == sim::EventType::TransitionBlocked || has(Channel::StateEvents);
}

TraceHeader make_header(double rate, const RecordSettings& record,
                        const ToleranceSettings& tolerance) {
  using Status = ChannelEntry::Status;
  TraceHeader header{.rate = rate};
  const auto flag = [&](Channel channel, bool RecordSettings::*member) {
    if (RecordSettings{}.*member) header.entry(channel).status = Status::Omitted;
    if (record.*member) header.entry(channel).status = Status::Recorded;
  };
  flag(Channel::Weights, &RecordSettings::weights);
  flag(Channel::Clips, &RecordSettings::clips);
  flag(Channel::Dropped, &RecordSettings::dropped);
  flag(Channel::StateEvents, &RecordSettings::state_events);
  flag(Channel::Movement, &RecordSettings::movement);
  flag(Channel::RootMotion, &RecordSettings::root_motion);

  const auto list = [&](Channel channel, const std::vector<Named>& members) {
    if (members.empty()) return;
    std::vector<std::string> names = sim::names_of(members);
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    header.entry(channel) = {Status::Recorded, std::move(names)};
  };
  list(Channel::Curves, record.curves);
  list(Channel::Variables, record.variables);
  list(Channel::Bones, record.bones);

  const ToleranceSettings usual;
  header.precisions = {
      precision_for(tolerance.weight, usual.weight),
      precision_for(tolerance.time, usual.time),
      precision_for(tolerance.movement, usual.movement),
      precision_for(finest(tolerance.curve, record.curves), usual.curve.general),
      precision_for(finest(tolerance.variable, record.variables), usual.variable.general),
      precision_for(finest(tolerance.bone, record.bones), usual.bone.general)};
  return header;
}

}  // namespace gaitkeeper::runner::golden
