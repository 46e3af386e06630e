#include "sim/base/spelt.h"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace gaitkeeper::sim {

double as_spelt(double number) {
  const bool fits = std::abs(number) <= std::numeric_limits<float>::max();
  if (!fits || static_cast<float>(number) != number) return number;
  std::array<char, 32> digits{};
  const char* end =
      std::to_chars(digits.data(), digits.data() + digits.size(), static_cast<float>(number)).ptr;
  std::from_chars(digits.data(), end, number);
  return number + 0.0;
}

}  // namespace gaitkeeper::sim
