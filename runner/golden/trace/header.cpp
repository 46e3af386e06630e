#include "runner/golden/trace/header.h"

#include <algorithm>

#include "sim/base/suggest.h"

namespace gaitkeeper::runner::golden {
namespace {

double finest(const MemberTolerance& tolerance, const std::vector<Named>& members) {
  double result = members.empty() ? tolerance.general : tolerance.of(members.front().name);
  for (const Named& member : members) result = std::min(result, tolerance.of(member.name));
  if (!members.empty()) return result;
  for (const auto& member : tolerance.members) result = std::min(result, member.tolerance);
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

bool TraceHeader::has(Channel channel, std::string_view member) const {
  const std::vector<std::string>& members = channels[channel].members;
  return has(channel) &&
         (members.empty() || std::binary_search(members.begin(), members.end(), member));
}

bool TraceHeader::has(sim::EventType type) const {
  using enum sim::EventType;
  switch (type) {
    case Transition:
    case TransitionBlocked:
    case Notify:
    case NotifyBegin:
    case NotifyEnd:
    case MontageStarted:
    case MontageSection:
    case MontageBlendingOut:
    case MontageEnded:
      break;
    case StateLeft:
    case StateEntered:
    case BlendStart:
    case BlendInterrupt:
    case BlendEnd:
    case StateFullyBlended:
      return has(Channel::StateEvents);
    case NotifyDropped:
      return has(Channel::Dropped);
    case Audio:
    case Animation:
      return has(Channel::Properties);
    case Blend:
      return has(Channel::Blends);
  }
  return true;
}

bool TraceHeader::rounds(Channel channel) const {
  const ChannelInfo::Tolerance& tolerance = info_of(channel).tolerance;
  return !tolerance.key.empty() && tolerance.rounded &&
         (has(channel) || (channel == Channel::Weights && has(Channel::Clips)));
}

TraceHeader make_header(double rate, const RecordSettings& record,
                        const ToleranceSettings& tolerance) {
  TraceHeader header{.rate = rate};
  for (const ChannelInfo& info : channels()) {
    const ChannelSetting& setting = record[info.channel];
    header.precisions[info.channel] =
        precision_for(finest(tolerance[info.channel], setting.members), info.tolerance.usual);
    ChannelEntry& entry = header.channels[info.channel];
    if (info.on_by_default) entry.status = ChannelEntry::Status::Omitted;
    if (!setting.on) continue;
    entry = {ChannelEntry::Status::Recorded, sim::names_of(setting.members)};
    std::sort(entry.members.begin(), entry.members.end());
    entry.members.erase(std::unique(entry.members.begin(), entry.members.end()),
                        entry.members.end());
  }
  return header;
}

}  // namespace gaitkeeper::runner::golden
