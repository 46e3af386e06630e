#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/expr/compiler.h"
#include "sim/movement/movement.h"

/// The built-in names for time, input and movement, which every kind of scope offers.
namespace gaitkeeper::sim::expr {

struct World {
  MovementState movement;
  Controls controls;
  const MovementSettings* settings{};  ///< Null where there is nothing to predict with.
  double dt{};
  double time{};
  Ticks tick{};
};

/// Host functions below this number are senses; a scope numbers its own from here.
inline constexpr int kSenseCount = 32;

[[nodiscard]] std::optional<Term> compile_sense(Compiler& compiler, const std::string& name);
[[nodiscard]] const std::vector<std::string>& sense_names();
/// The controls (`move`, `yaw`, `crouch`, `jump`) that can change a sense.
[[nodiscard]] std::vector<std::string> controls_behind(const std::string& name);
/// Those that can change what a rule comes to; some may be there twice.
[[nodiscard]] std::vector<std::string> controls_behind(const Rules& rules, Index rule);

void read_sense(int function, const World& world, double* result);

}  // namespace gaitkeeper::sim::expr
