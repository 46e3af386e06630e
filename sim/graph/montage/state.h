#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "sim/model/frame.h"

namespace gaitkeeper::sim::graph {

struct MontageInstance : MontageFrame {
  std::int64_t id{};
  // The blend towards 1, or towards 0 once it is blending out.
  Index style{};
  double start_weight{};
  double duration{};
  Ticks elapsed{};
  bool blending{};

  bool started{};    ///< Its weight has had its first step.
  bool arrived{};    ///< It has just been put at its position, so what is exactly there is ahead.
  bool at_end{};     ///< It holds at the end of a section that has no next.
  double sampled{};  ///< Its position in the last tick.
};

/// A section's link, changed for one instance.
struct Relink {
  std::int64_t instance{};
  Index section{};
  Index next{};
};

/// An unbroken part of the way that an instance went in this tick.
struct Stretch {
  double from{};
  double to{};
  bool backward{};
  bool opens{};   ///< It includes `from`.
  bool closes{};  ///< It ends a section or a clip, so what lies at `to` belongs to the next.
};

struct MontageStretch {
  Stretch way;
  Index montage{};
  std::int64_t instance{};
  double weight{};
  bool interrupted{};
};

/// What one track of an instance gives its slot in this tick.
struct SlotSample {
  MontageInstance instance;
  Index track{};
  Index slot{};
  bool additive{};
  Index clip{};
  double time{};
  double weight{};  ///< Scaled, so that those of a slot sum to 1 at most.
};

/// What a slot node was handed in this tick.
struct SlotVisit {
  Index node{};  ///< In `Montages::nodes`.
  double weight{};
  double masked{};
  double motion{};
};

struct MontageState {
  std::vector<MontageRequest> requests;    ///< For the next step.
  std::vector<MontageInstance> instances;  ///< Oldest first.
  std::int64_t plays{};
  std::vector<Relink> relinks;
  std::vector<std::pair<Index, Index>> open;  ///< Branching states: a montage and its point.
  std::vector<std::int64_t> relevant;         ///< For each slot, the last step in which it was.
  std::vector<Event> queued;                  ///< They follow this tick's notifies.
  std::vector<Event> dispatched;              ///< In the last tick.

  // Of this tick alone.
  std::vector<MontageStretch> stretches;
  std::vector<SlotSample> samples;
  std::vector<SlotVisit> visits;
};

}  // namespace gaitkeeper::sim::graph
