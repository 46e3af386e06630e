#pragma once

#include <span>
#include <string>

#include "sim/godot/tracks.h"
#include "sim/model/property.h"

namespace gaitkeeper::sim::godot {

/// Shows a key's value as it was saved.
void show_key(const KeyValue& key, PropertyValue& shown);

/// Shows the numbers that interpolating or blending gave, in the type of the initial value.
void show_numbers(const AnimatedProperty& property, std::span<const double> numbers,
                  PropertyValue& shown);

/// Appends `[1, 2.5]`, or `[Vector2(1, 2.5)]`, to six digits.
void spell_array(const AnimatedProperty& property, std::span<const double> numbers,
                 std::string& text);

}  // namespace gaitkeeper::sim::godot
