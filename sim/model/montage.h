#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/base/index.h"

namespace gaitkeeper::sim {

struct SectionInfo {
  std::string name;  ///< Empty for what comes before the first one that its author named.
  double begin{};
  double end{};
  Index next{kNone};
  double symbol{};  ///< Of its name.
  Source source;
  bool requested{};  ///< A statement of the graph leads to it.
};

struct MontageInfo {
  std::string name;
  Source source;
  /// A clip without bones that has the montage's length, and its own notifies and curves.
  Index timeline{};
  std::vector<SectionInfo> sections;  ///< In time order; they cover it.
  bool requested{};                   ///< A statement of the graph plays it.
};

/// `kNone` for an ordinary clip.
[[nodiscard]] inline Index montage_with_timeline(const std::vector<MontageInfo>& montages,
                                                 Index clip) {
  for (Index i = 0; i < count(montages); ++i) {
    if (montages[i].timeline == clip) return i;
  }
  return kNone;
}

enum class MontageAction : std::uint8_t { Play, Stop, JumpTo, SetNext, SetRate };

/// What a timeline or a statement asks of a montage.
struct MontageRequest {
  MontageAction action{};
  Index montage{kNone};  ///< `kNone` stops them all.
  Index section{kNone};
  Index next{kNone};
  double rate{1};
  std::optional<double> seconds;  ///< Where to play from, or how long a stop takes.

  bool operator==(const MontageRequest&) const = default;
};

/// One instance of a montage.
struct MontageFrame {
  Index montage{kNone};
  Index section{};
  double position{};
  double rate{};
  double weight{};  ///< Before a slot scales weights that sum above 1.
  bool blending_out{};
  bool interrupted{};

  bool operator==(const MontageFrame&) const = default;
};

}  // namespace gaitkeeper::sim
