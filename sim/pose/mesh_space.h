#pragma once

#include <span>
#include <vector>

#include "sim/pose/pose.h"
#include "sim/pose/rotation.h"

namespace gaitkeeper::sim {

/// Layers poses by each bone's rotation relative to the whole skeleton, so that a layer faces the
/// way that it was made to however the bones above it turn. Each bone takes `amount` times its
/// entry in `mask`, which may be empty. Translations and scales stay relative to the parent.
class MeshSpace {
 public:
  explicit MeshSpace(const Skeleton& skeleton) : skeleton_(&skeleton) {}

  /// From `base` towards `layer`.
  void blend(const Pose& base, const Pose& layer, double amount, std::span<const double> mask,
             Pose& out);
  /// `base`, plus the difference from `reference` to `additive`.
  void add(const Pose& base, const Pose& additive, const Pose& reference, double amount,
           std::span<const double> mask, Pose& out);

 private:
  /// One bone's rotations in mesh space.
  struct Turns {
    Rotation base;
    Rotation layer;
    Rotation reference;
    Rotation out;
  };

  template <typename Combine>
  void layer_bones(const Pose& base, const Pose& layer, const Pose& reference, double amount,
                   std::span<const double> mask, Pose& out, Combine combine);

  const Skeleton* skeleton_;
  std::vector<Turns> turns_;  ///< Kept for its capacity.
};

}  // namespace gaitkeeper::sim
