#pragma once

namespace gaitkeeper::sim {

/// The number that a float was written as: 0.3 for 0.30000001192. Any other number is unchanged.
[[nodiscard]] double as_spelt(double number);

}  // namespace gaitkeeper::sim
