#pragma once

#include <span>
#include <vector>

#include "sim/math/vector.h"
#include "sim/pose/pose.h"

namespace gaitkeeper::sim {

/// Bollo's quintic: an offset that falls to 0 without overshoot, and arrives at rest.
class Decay {
 public:
  Decay() = default;
  Decay(double offset, double velocity, double duration);

  [[nodiscard]] double at(double time) const;

 private:
  double duration_{};
  double a_{}, b_{}, c_{}, half_acceleration_{}, velocity_{}, offset_{};
};

/// Hides a jump in its input by adding the old difference and letting that decay.
class Inertializer {
 public:
  /// `rest` is empty when poses are off.
  Inertializer(const Pose& rest, Index curve_count);

  /// Ends any blend, and drops the history that a new one would start from.
  void forget();
  /// Starts from the last output towards this tick's input. `time_factors` is empty, or ends with
  /// one factor for each curve, after those of the bones.
  void request(double duration, std::span<const double> time_factors, const Pose& pose,
               std::span<const double> curves, bool curve_velocity_from_offset = false);
  /// Turns this tick's input into its output.
  void advance(double dt, Pose& pose, std::span<double> curves);

 private:
  /// A difference along a fixed direction, or an angle about a fixed axis.
  struct Offset {
    Vec3 direction{0};
    Decay size;
  };
  struct BoneOffsets {
    Offset translation, rotation, scale;
  };
  struct Output {
    Pose pose;
    std::vector<double> curves;
  };

  /// Of something that changed by this much between the last two outputs.
  [[nodiscard]] double speed_of(double change) const;
  [[nodiscard]] BoneOffsets offsets_of(Index bone, const Transform& input, double duration) const;
  void apply(Pose& pose, std::span<double> curves) const;

  Output last_;
  Output before_last_;
  int history_{};  ///< How many of those two are known.
  double last_dt_{};

  std::vector<BoneOffsets> bones_;
  std::vector<Decay> curves_;
  bool active_{};
  double duration_{};
  double elapsed_{};
  double deficit_{};
};

}  // namespace gaitkeeper::sim
