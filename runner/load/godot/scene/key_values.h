#pragma once

#include "runner/load/godot/resource/datum.h"
#include "runner/load/godot/scene/animation.h"

namespace gaitkeeper::runner::godot {

/// The value of a track's next key. Adds its text to the track's, and merges its type with that of
/// the keys before it.
[[nodiscard]] sim::godot::KeyValue read_key_value(const Variant& value, DatumReader& data,
                                                  Track& track);

/// The type of a property that has values of both types, `first` coming first.
[[nodiscard]] ValueType merged(const ValueType& first, const ValueType& second);

}  // namespace gaitkeeper::runner::godot
