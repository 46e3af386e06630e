#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "sim/base/diagnostic.h"

namespace gaitkeeper::sim {

enum class FindingCode : std::uint8_t {
  AmbiguousTransition,
  AutoDrift,
  ClipsUnread,
  DeepInterruption,
  Flicker,
  FootSlide,
  IgnoredSetting,
  ImportDiffers,
  InvalidExpression,
  MissingClip,
  NotRecorded,
  NotifyDoubled,
  NotifyDropped,
  OpenInput,
  OverrideLost,
  PhaseMismatch,
  ScriptIgnored,
  ShadowedTransition,
  StuckState,
  UnfedVariable,
  UnknownFilterPath,
  UnreachableState,
  Unsupported,
  UnusedInput,
  WeightPop,
  Count,
};

struct FindingTraits {
  FindingCode code{};
  std::string_view name;  ///< As reports and `allow` spell it.
  /// The golden format that came with it. It fails `--strict` only for goldens that are as new.
  int since{1};
};

/// One for each code, in their order.
[[nodiscard]] std::span<const FindingTraits> finding_traits();

[[nodiscard]] inline const FindingTraits& traits_of(FindingCode code) {
  return finding_traits()[static_cast<std::size_t>(code)];
}
[[nodiscard]] inline std::string_view name_of(FindingCode code) { return traits_of(code).name; }

/// Something legal that is probably a mistake.
struct Finding {
  FindingCode code{};
  Source source;
  std::string message;
  std::string remedy;
  double time{-1};  ///< Seconds into the run; negative when found without running.
};

}  // namespace gaitkeeper::sim
