#include "runner/golden/difference/margins.h"

#include <algorithm>

namespace gaitkeeper::runner::golden {

Margins::Margins(const TraceHeader& expected, const TraceHeader& actual,
                 ToleranceSettings tolerance)
    : tolerance_(std::move(tolerance)) {
  for (const ChannelInfo& info : channels()) {
    const Channel channel = info.channel;
    if (info.tolerance.rounded) {
      rounding_[channel] = expected.precisions[channel] + actual.precisions[channel];
    }
    least_[channel] = of(channel, {});
    std::vector<std::string> members = expected.channels[channel].members;
    const bool has_all = members.empty();
    if (has_all) members.emplace_back();
    for (const MemberTolerance::Member& member : tolerance_[channel].members) {
      least_[channel] = std::min(least_[channel], of(channel, Name(member.named.name)));
      if (has_all) members.push_back(member.named.name);
    }
    for (const std::string& name : members) {
      const bool finer = tolerance_[channel].of(name) < 2 * rounding_[channel];
      if (finer && expected.rounds(channel)) too_fine_ = channel;
    }
  }
}

double Margins::of(Channel channel, Name member) const {
  return std::max(tolerance_[channel].of(member.text()) - rounding_[channel], rounding_[channel]);
}

}  // namespace gaitkeeper::runner::golden
