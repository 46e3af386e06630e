#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/base/index.h"

namespace gaitkeeper::sim {

class Model;

enum class TrackKind : std::uint8_t { Bone, Node, Curve, Marker, Property };

/// A track's values through its clip, projected on four fixed random directions, in
/// ten-thousandths. The distance between two sketches estimates the root mean square of the
/// difference between their tracks, so noise stays small and almost any real change shows. Goldens
/// hold these numbers, so the arithmetic that makes them is part of the format.
using Sketch = std::array<std::int64_t, 4>;

/// In radians for a rotation, and otherwise in the track's own units; less for values far above 1.
[[nodiscard]] double distance_between(const Sketch& a, const Sketch& b);

struct TrackSketch {
  TrackKind kind{};
  std::string name;
  Sketch sketch{};
};

/// How a clip moves from its start to its end, however long that takes. A bone that stays as in the
/// rest pose is left out.
using MotionSignature = std::vector<TrackSketch>;

/// With `kNone` for the clip: the rest pose, and the values that properties return to. A clip is
/// signed from 0 to `length`, which is usually its own.
[[nodiscard]] MotionSignature sign_clip(const Model& model, Index clip, double length);

}  // namespace gaitkeeper::sim
