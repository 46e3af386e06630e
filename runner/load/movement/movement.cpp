#include "runner/load/movement/movement.h"

#include <fmt/core.h>

#include <array>
#include <string>
#include <vector>

#include "runner/load/yaml/read.h"

namespace gaitkeeper::runner {
namespace {

using sim::MovementSettings;

enum class Measure : std::uint8_t { Plain, Length, Seconds };

struct MovementKey {
  const char* name;
  double MovementSettings::*member;
  Measure measure;
  double lowest{0};
  double highest{1e6};
};

constexpr std::array<MovementKey, 17> kMovementKeys{{
    {"max_speed", &MovementSettings::max_speed, Measure::Length},
    {"max_crouched_speed", &MovementSettings::max_crouched_speed, Measure::Length},
    {"min_analog_speed", &MovementSettings::min_analog_speed, Measure::Length},
    {"max_acceleration", &MovementSettings::max_acceleration, Measure::Length},
    {"ground_friction", &MovementSettings::ground_friction, Measure::Plain},
    {"braking_friction_factor", &MovementSettings::braking_friction_factor, Measure::Plain},
    {"braking_deceleration", &MovementSettings::braking_deceleration, Measure::Length},
    {"braking_substep", &MovementSettings::braking_substep, Measure::Seconds, 0.0133, 0.05},
    {"max_step", &MovementSettings::max_step, Measure::Seconds, 0.001, 1},
    {"jump_speed", &MovementSettings::jump_speed, Measure::Length},
    {"air_control", &MovementSettings::air_control, Measure::Plain, 0, 1},
    {"air_boost", &MovementSettings::air_boost, Measure::Plain},
    {"air_boost_speed", &MovementSettings::air_boost_speed, Measure::Length},
    {"air_friction", &MovementSettings::air_friction, Measure::Plain},
    {"air_braking_deceleration", &MovementSettings::air_braking_deceleration, Measure::Length},
    {"gravity", &MovementSettings::gravity, Measure::Length},
    {"terminal_speed", &MovementSettings::terminal_speed, Measure::Length},
}};

std::optional<MovementSettings> read_preset(const yaml::Node& node) {
  const sim::Index choice = yaml::as_choice(node, {"unreal", "lyra", "none"});
  if (choice == 2) return std::nullopt;
  return choice == 0 ? sim::unreal_movement() : sim::lyra_movement();
}

double read_override(const yaml::Node& node, const MovementKey& key, double centimetres_per_unit) {
  if (key.measure == Measure::Seconds) {
    const double seconds = yaml::as_seconds(node);
    if (seconds >= key.lowest && seconds <= key.highest) return seconds;
    throw sim::InputError(node.source, fmt::format("`{}` cannot be {} s", key.name, seconds),
                          fmt::format("Give from {} to {} s.", key.lowest, key.highest));
  }
  const double value = yaml::as_number(node, key.lowest, key.highest);
  return key.measure == Measure::Length ? value * centimetres_per_unit : value;
}

}  // namespace

std::optional<MovementSettings> read_movement(const yaml::Node* node, double centimetres_per_unit) {
  if (node == nullptr || node->is_null()) return sim::unreal_movement();
  if (!node->is_map()) return read_preset(*node);

  std::vector<std::string> names{"preset", "braking_friction"};
  for (const MovementKey& key : kMovementKeys) names.emplace_back(key.name);
  const yaml::Fields fields(*node, "`movement`", names);

  const yaml::Node* preset = fields.find("preset");
  auto settings = preset != nullptr ? read_preset(*preset) : sim::unreal_movement();
  if (!settings) {
    if (node->children.size() == 1) return std::nullopt;
    throw sim::InputError(preset->source, "the preset `none` has no values to override",
                          "Choose `unreal` or `lyra`, or remove the other keys.");
  }
  for (const MovementKey& key : kMovementKeys) {
    if (const yaml::Node* value = fields.find(key.name)) {
      (*settings).*key.member = read_override(*value, key, centimetres_per_unit);
    }
  }
  if (const yaml::Node* friction = fields.find("braking_friction")) {
    settings->braking_friction.reset();
    if (friction->text != "same") settings->braking_friction = yaml::as_number(*friction, 0, 1e6);
  }
  return settings;
}

}  // namespace gaitkeeper::runner
