#pragma once

#include <array>
#include <optional>

#include "runner/golden/trace/header.h"
#include "runner/golden/trace/name.h"

namespace gaitkeeper::runner::golden {

/// How far apart two reconstructed numbers may be. It is the tolerance less what writing them may
/// have lost, so that no change beyond the tolerance can hide in the rounding.
class Margins {
 public:
  Margins(const TraceHeader& expected, const TraceHeader& actual, ToleranceSettings tolerance);

  /// The least of any member.
  [[nodiscard]] double least(Measure measure) const {
    return least_[static_cast<std::size_t>(measure)];
  }
  [[nodiscard]] double of(Measure measure, Name member) const;

  /// A measure whose tolerance is too fine for what was written, if there is one. Its margin is
  /// then the rounding itself.
  [[nodiscard]] std::optional<Measure> too_fine() const { return too_fine_; }

 private:
  ToleranceSettings tolerance_;
  std::array<double, kMeasureNames.size()> rounding_{};
  std::array<double, kMeasureNames.size()> least_{};
  std::optional<Measure> too_fine_;
};

}  // namespace gaitkeeper::runner::golden
