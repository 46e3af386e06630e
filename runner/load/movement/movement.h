#pragma once

#include <optional>

#include "runner/load/yaml/node.h"
#include "sim/movement/movement.h"

namespace gaitkeeper::runner {

/// A graph's `movement:` key: a preset's name, a map of `preset` and overrides, or `none`, which
/// gives nothing. Without the key (null) it is the `unreal` preset. Overrides that hold a length
/// are multiplied by `centimetres_per_unit`.
[[nodiscard]] std::optional<sim::MovementSettings> read_movement(const yaml::Node* node,
                                                                 double centimetres_per_unit = 1);

}  // namespace gaitkeeper::runner
