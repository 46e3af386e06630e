#pragma once

#include <cstddef>

#include "runner/load/godot/resource/resource.h"
#include "runner/load/godot/scene/animation.h"

namespace gaitkeeper::runner::godot {

/// Reads the keys of any track but a transform's. Only a damaged method track throws; for the
/// others that is the track's `fault`.
void read_track_keys(const Resource& clip, std::size_t index, Track& track);

/// What all tracks that interpolate have besides their keys.
[[nodiscard]] sim::godot::ValueTrack read_interpolation(const Resource& clip, std::size_t index);

/// Adds keys that are each a time, a transition and `width` numbers.
void read_packed_keys(const Property& keys, std::size_t width, sim::godot::ValueTrack& track);

}  // namespace gaitkeeper::runner::godot
