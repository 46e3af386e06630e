#include "runner/golden/story/tick_ranges.h"

#include <algorithm>
#include <iterator>

namespace gaitkeeper::runner::golden {

void TickRanges::add(sim::Ticks first, sim::Ticks last) {
  auto next = ranges_.upper_bound(first);
  if (next != ranges_.begin() && std::prev(next)->second + 1 >= first) first = (--next)->first;
  while (next != ranges_.end() && next->first <= last + 1) {
    last = std::max(last, next->second);
    next = ranges_.erase(next);
  }
  ranges_[first] = last;
}

void TickRanges::add(const TickRanges& other, sim::Ticks padding) {
  for (const auto& [first, last] : other.ranges_) add(first - padding, last + padding);
}

std::optional<TickRanges::Range> TickRanges::range_at(sim::Ticks tick) const {
  const auto next = ranges_.upper_bound(tick);
  if (next == ranges_.begin() || std::prev(next)->second < tick) return std::nullopt;
  return *std::prev(next);
}

bool TickRanges::touches(sim::Ticks first, sim::Ticks last) const {
  const auto next = ranges_.upper_bound(last);
  return next != ranges_.begin() && std::prev(next)->second >= first;
}

std::optional<sim::Ticks> TickRanges::first_gap(sim::Ticks first, sim::Ticks last) const {
  const std::optional<Range> range = range_at(first);
  if (!range) return first;
  return range->second < last ? std::optional(range->second + 1) : std::nullopt;
}

}  // namespace gaitkeeper::runner::golden
