#pragma once

#include "runner/load/godot/resource/store.h"

namespace gaitkeeper::runner::godot {

/// Fills `scene.nodes` from its `_bundled` tables, the form that a scene takes in a binary file or
/// inside another resource.
void unpack_scene(Resource& scene, Store& store);

}  // namespace gaitkeeper::runner::godot
