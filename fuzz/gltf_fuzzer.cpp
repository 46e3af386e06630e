#include <algorithm>

#include "fuzz/harness.h"

using namespace gaitkeeper;

// The input is a model, and may end with its import settings.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::survive(data, size, [](std::string_view bytes) {
    const std::size_t split = std::min(bytes.rfind("[remap]"), bytes.size());
    fuzz::save("model.glb", bytes.substr(0, split));
    fuzz::save("model.glb.import", bytes.substr(split));
    fuzz::load_and_play(fuzz::save("scene.tscn", R"([gd_scene format=3]
[ext_resource type="PackedScene" path="res://model.glb" id="1"]
[sub_resource type="AnimationNodeAnimation" id="root"]
animation = &"Hit"
[node name="Model" instance=ExtResource("1")]
[node name="Tree" type="AnimationTree" parent="."]
tree_root = SubResource("root")
anim_player = NodePath("../AnimationPlayer")
)"));
  });
}
