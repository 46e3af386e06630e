#pragma once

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
  [[nodiscard]] double least(Channel channel) const { return least_[channel]; }
  [[nodiscard]] double of(Channel channel, Name member) const;
  /// For a clip's length and a blend's duration, which a golden holds to a millionth.
  [[nodiscard]] double seconds() const { return tolerance_[Channel::Clips].general + 1.5e-6; }

  /// A channel whose tolerance is too fine for what was written, if there is one. Its margin is
  /// then the rounding itself.
  [[nodiscard]] std::optional<Channel> too_fine() const { return too_fine_; }

 private:
  ToleranceSettings tolerance_;
  PerChannel<double> rounding_;
  PerChannel<double> least_;
  std::optional<Channel> too_fine_;
};

}  // namespace gaitkeeper::runner::golden
