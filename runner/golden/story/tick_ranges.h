#pragma once

#include <map>
#include <optional>
#include <utility>

#include "sim/math/time.h"

namespace gaitkeeper::runner::golden {

/// A set of ticks, as ranges with both ends included. Ranges that touch are one.
class TickRanges {
 public:
  using Range = std::pair<sim::Ticks, sim::Ticks>;

  void add(sim::Ticks first, sim::Ticks last);
  /// Each of the other's ranges, made longer at both ends.
  void add(const TickRanges& other, sim::Ticks padding = 0);

  [[nodiscard]] std::optional<Range> range_at(sim::Ticks tick) const;
  [[nodiscard]] bool has(sim::Ticks tick) const { return range_at(tick).has_value(); }
  [[nodiscard]] bool touches(sim::Ticks first, sim::Ticks last) const;
  /// The first tick from `first` to `last` that it lacks.
  [[nodiscard]] std::optional<sim::Ticks> first_gap(sim::Ticks first, sim::Ticks last) const;
  [[nodiscard]] bool covers(sim::Ticks first, sim::Ticks last) const {
    return !first_gap(first, last);
  }
  [[nodiscard]] const std::map<sim::Ticks, sim::Ticks>& ranges() const { return ranges_; }

 private:
  std::map<sim::Ticks, sim::Ticks> ranges_;
};

}  // namespace gaitkeeper::runner::golden
