#pragma once

#include "sim/math/vector.h"

namespace gaitkeeper::sim {

/// What the player's hands do in one tick.
struct Controls {
  Vec2 move{0};  ///< The stick, along the world's forward and right.
  double yaw{};  ///< Degrees; positive turns right.
  bool crouch{};
  bool jump{};  ///< True for the one tick of a press.
};

/// Centimetres, with X forward, Y right and Z up.
struct MovementState {
  Vec3 position{0};
  Vec3 velocity{0};
  Vec3 acceleration{0};  ///< What the stick asks for, not the change of velocity.
  double yaw{};
  bool on_ground{true};
  bool crouching{};
};

}  // namespace gaitkeeper::sim
