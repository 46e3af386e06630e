#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "runner/load/godot/scene/animation_tree.h"
#include "runner/system/files.h"
#include "sim/base/suggest.h"
#include "tests/support/paths.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::runner::godot {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

inline const std::string kSceneStart = "[gd_scene format=3]\n";
/// A root node "root" that plays `walk`, and a library "clips" that holds it.
inline const std::string kWalkResources = R"([sub_resource type="Animation" id="walk"]
length = 0.5
[sub_resource type="AnimationLibrary" id="clips"]
_data = {&"walk": SubResource("walk")}
[sub_resource type="AnimationNodeAnimation" id="root"]
animation = &"walk"
)";
inline const std::string kWalkScene =
    kSceneStart + kWalkResources + R"([node name="Hero" type="Node"]
[node name="Player" type="AnimationPlayer" parent="."]
unique_name_in_owner = true
libraries = {"": SubResource("clips")}
[node name="Tree" type="AnimationTree" parent="."]
tree_root = SubResource("root")
anim_player = NodePath("../Player")
parameters/speed = 1.0
)";

inline std::string external(const std::string& type, const std::string& path,
                            const std::string& id = "1") {
  return "[ext_resource type=\"" + type + "\" path=\"" + path + "\" id=\"" + id + "\"]\n";
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

/// A scene whose tree plays `clip` from the AnimationPlayer inside an instance of `model`.
inline std::string scene_around(const std::string& model, const std::string& clip = "") {
  return kSceneStart + external("PackedScene", "res://" + model) +
         "[sub_resource type=\"AnimationNodeAnimation\" id=\"root\"]\nanimation = &\"" + clip +
         R"("
[node name="Hero" type="Node"]
[node name="Model" parent="." instance=ExtResource("1")]
[node name="Tree" type="AnimationTree" parent="."]
tree_root = SubResource("root")
anim_player = NodePath("../Model/AnimationPlayer")
)";
}

/// A scene whose tree has the library in `file`, and plays `clip`.
inline std::string scene_with_library(const std::string& file, const std::string& clip = "") {
  return kSceneStart + external("AnimationLibrary", file) +
         "[sub_resource type=\"AnimationNodeAnimation\" id=\"root\"]\nanimation = &\"" + clip +
         R"("
[node name="Tree" type="AnimationTree"]
tree_root = SubResource("root")
libraries/ = ExtResource("1")
)";
}

inline std::string fixture(const std::string& name) {
  return read_file(test::source_dir() / "tests/godot_files/data" / name, 1U << 20U);
}

inline const Animation& clip_named(const AnimationTree& tree, std::string_view name) {
  return tree.animations.at(sim::require_name(tree.animations, name, "clip", {}));
}

class GodotFiles : public testing::Test {
 protected:
  AnimationTree open(const std::string& name, const std::string& tree = "") {
    return load_animation_tree(files.root() / name, tree, {});
  }
  AnimationTree load(const std::string& scene, const std::string& tree = "") {
    files.write("hero.tscn", scene);
    return open("hero.tscn", tree);
  }
  std::string refusal(const std::string& scene, const std::string& tree = "") {
    return test::error_from([&] { load(scene, tree); });
  }

  test::Workspace files;
};

}  // namespace gaitkeeper::runner::godot
