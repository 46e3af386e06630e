#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/base/index.h"
#include "sim/graph/fade.h"
#include "sim/graph/montage/additive.h"

/// A montage as its author wrote it.
namespace gaitkeeper::sim::graph {

struct SlotDef {
  Text name;
  bool always_update{};
};

struct SegmentDef {
  Index clip{};
  double from{};  ///< In the clip.
  double to{};
  double rate{1};

  [[nodiscard]] double length() const { return (to - from) / rate; }
};

struct MontageTrackDef {
  Text slot;
  std::optional<AdditiveTrack> additive;
  std::vector<SegmentDef> segments;  ///< One after another.
};

struct SectionDef {
  Text name;
  double at{};
  Text next;
};

struct BranchingDef {
  Index key{};  ///< Among the montage's own notifies.
  std::vector<expr::Statement> on_begin;
  std::vector<expr::Statement> on_end;
};

struct MontageDef {
  Text name;
  Index timeline{};  ///< See `MontageInfo`.
  std::vector<MontageTrackDef> tracks;
  std::string group;
  FadeDef blend_in;
  FadeDef blend_out;
  double trigger_time{-1};
  double rate{1};
  bool auto_blend_out{true};
  bool stop_group{true};
  std::vector<SectionDef> sections;
  std::vector<BranchingDef> branching;
};

}  // namespace gaitkeeper::sim::graph
