#pragma once

#include "runner/load/godot/scene/animation_tree.h"
#include "runner/load/godot/scene/clips.h"
#include "runner/load/godot/scene/scene.h"

namespace gaitkeeper::runner::godot {

/// Gives `tree` the skeleton that most of its tracks move, and its animations their transform
/// tracks. `origin` is the node at which track paths start, if the scene has it.
void attach_bones(AnimationTree& tree, const ClipSet& clips, Scene& scene, SceneNode* origin);

}  // namespace gaitkeeper::runner::godot
