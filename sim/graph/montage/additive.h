#pragma once

#include "sim/base/index.h"
#include "sim/pose/plan.h"

namespace gaitkeeper::sim::graph {

/// How a montage's track is added to its slot's input.
struct AdditiveTrack {
  Index reference{kNone};  ///< The clip that it differs from; `kNone` is the rest pose.
  double reference_time{};
  BoneSpace space{};
};

}  // namespace gaitkeeper::sim::graph
