#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "runner/golden/difference/evidence.h"

namespace gaitkeeper::runner::golden {

/// The same event on both sides, or one that only a side has.
struct EventPair {
  const LoggedEvent* expected{};
  const LoggedEvent* actual{};

  [[nodiscard]] bool is_matched() const { return expected != nullptr && actual != nullptr; }
  [[nodiscard]] const LoggedEvent& either() const {
    return actual != nullptr ? *actual : *expected;
  }
  [[nodiscard]] const LoggedEvent* of(Side side) const {
    return side == Side::Actual ? actual : expected;
  }
  /// For a matched pair; positive is later.
  [[nodiscard]] sim::Ticks shift() const { return actual->tick - expected->tick; }
  [[nodiscard]] sim::Ticks first_tick() const {
    return is_matched() ? std::min(expected->tick, actual->tick) : either().tick;
  }
};

/// The shift that an event of the golden is likely to have at a tick.
using ShiftHint = std::function<sim::Ticks(sim::Ticks)>;

/// Pairs the events of the types that `wanted` accepts, keeping the order within each machine, and
/// within each key of each clip. A notify pairs with itself dropped, and with one that has other
/// arguments only at the very time that it is due. The result is in order of
/// time, and takes time in proportion to its length.
[[nodiscard]] std::vector<EventPair> align_events(const Evidence& evidence,
                                                  bool (*wanted)(sim::EventType),
                                                  const ShiftHint& hint);

}  // namespace gaitkeeper::runner::golden
