#pragma once

#include <string>
#include <string_view>

#include "sim/math/time.h"

namespace gaitkeeper::runner::golden {

/// A clip's, notify's or value's name: `foot_l` in backticks.
[[nodiscard]] std::string ticked(std::string_view name);
/// The tick's time in a trace, with enough digits to tell it from the next: "1.20 s".
[[nodiscard]] std::string time_text(sim::Ticks tick, double rate);
/// "3 ticks later".
[[nodiscard]] std::string shift_text(sim::Ticks shift);

/// Two numbers with as few digits as tell them apart.
struct NumberPair {
  NumberPair(double actual, double expected);
  std::string now;
  std::string was;
};

}  // namespace gaitkeeper::runner::golden
