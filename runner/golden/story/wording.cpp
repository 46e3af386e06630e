#include "runner/golden/story/wording.h"

#include <fmt/core.h>

#include <cmath>

#include "runner/system/text.h"

namespace gaitkeeper::runner::golden {
namespace {

std::string with_decimals(double number, int decimals) {
  if (std::abs(number) >= 1e12 || decimals > 15) return fmt::format("{}", number);
  std::string text = fmt::format("{:.{}f}", number, decimals);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

}  // namespace

std::string ticked(std::string_view name) { return fmt::format("`{}`", printable(name)); }

std::string time_text(sim::Ticks tick, double rate) {
  return fmt::format("{:.{}f} s", sim::to_seconds(tick + 1, rate),
                     rate <= 100    ? 2
                     : rate <= 1000 ? 3
                                    : 4);
}

std::string shift_text(sim::Ticks shift) {
  return fmt::format("{} {}", counted(std::abs(shift), "tick"), shift > 0 ? "later" : "earlier");
}

NumberPair::NumberPair(double actual, double expected) {
  // A gap of a few units in the last digit shown would be mostly rounding.
  int decimals = 2;
  for (double gap = std::abs(actual - expected) * 100; gap > 0 && gap < 4.5 && decimals < 16;
       gap *= 10) {
    ++decimals;
  }
  now = with_decimals(actual, decimals);
  was = with_decimals(expected, decimals);
}

}  // namespace gaitkeeper::runner::golden
