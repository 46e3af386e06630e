#include <fmt/core.h>

#include "tests/godot_files/files.h"

namespace gaitkeeper::runner::godot {
namespace {

class GodotScene : public GodotFiles {
 protected:
  void SetUp() override { files.write("base.tscn", kWalkScene); }

  const std::string inherited = kSceneStart + external("PackedScene", "res://base.tscn") +
                                kWalkResources +
                                "[node name=\"Child\" instance=ExtResource(\"1\")]\n";
  const std::string level = kSceneStart + external("PackedScene", "res://base.tscn") + R"(
[node name="Level" type="Node"]
[node name="A" parent="." instance=ExtResource("1")]
[node name="B" parent="." instance=ExtResource("1")]
[node name="Tree" parent="B"]
parameters/speed = 2.0
)";
};

std::string library_file(const std::string& clip, const std::string& uid = "") {
  return fmt::format(R"([gd_resource type="AnimationLibrary" format=3 uid="{}"]
[sub_resource type="Animation" id="a"]
[resource]
_data = {{"{}": SubResource("a")}}
)",
                     uid, clip);
}

TEST_F(GodotScene, OverrideReachesOneInstanceOnly) {
  EXPECT_EQ(load(level, "A/Tree").node.number("parameters/speed", 0), 1);
  EXPECT_EQ(load(level, "B/Tree").node.number("parameters/speed", 0), 2);
  EXPECT_THAT(list_animation_trees(files.root() / "hero.tscn", {}),
              ElementsAre("A/Tree", "B/Tree"));
}

TEST_F(GodotScene, TheChoiceOfTreeIsExplained) {
  EXPECT_THAT(refusal(level), AllOf(HasSubstr("has 2 AnimationTrees"), HasSubstr("B/Tree")));
  EXPECT_THAT(refusal(level, "B/Tre"), HasSubstr("Did you mean 'B/Tree'?"));
  EXPECT_THAT(refusal(kSceneStart + "[node name=\"N\" type=\"Node\"]"),
              HasSubstr("no AnimationTree"));
  EXPECT_THAT(refusal(replaced(kWalkScene, "../Player", "../Gone")),
              HasSubstr(":14:1: error: the scene has no AnimationPlayer at '../Gone'"));
}

TEST_F(GodotScene, OldOverrideReplacesAllLibrariesAndNewOneAdds) {
  const std::string player = inherited + "[node name=\"Player\" parent=\".\"]\n";
  EXPECT_THAT(sim::names_of(load(player + R"(libraries = {"x": SubResource("clips")})").animations),
              ElementsAre("x/walk"));
  EXPECT_THAT(sim::names_of(load(player + R"(libraries/x = SubResource("clips"))").animations),
              ElementsAre("walk", "x/walk"));
}

TEST_F(GodotScene, AddedNodeHidesTheInstancesOwn) {
  EXPECT_THAT(
      load(inherited + R"([node name="Player" type="AnimationPlayer" parent="."])").animations,
      testing::IsEmpty());
}

TEST_F(GodotScene, OverrideOfAVanishedNodeMakesNothing) {
  const std::string scene = inherited + "[node name=\"Old\" parent=\".\"]\n";
  const AnimationTree tree = load(scene + "tree_root = SubResource(\"root\")");
  EXPECT_EQ(tree.path, "Tree");
  EXPECT_THAT(tree.findings.at(0).message, HasSubstr("has no node 'Old'"));
  EXPECT_THAT(load(scene + "visible = false").findings, testing::IsEmpty());
}

TEST_F(GodotScene, EndlessNodePathsAreRefused) {
  std::string path = "a";
  while (path.size() < 2000) path += "/a";
  const std::string nodes =
      "[node name=\"Top\" type=\"Node\"]\n" +
      fmt::format("[node name=\"N\" parent=\"{}\" instance=ExtResource(\"1\")]", path);
  for (const int depth : {0, 1, 2}) {
    files.write(
        fmt::format("{}.tscn", depth),
        fmt::format("{}{}{}", kSceneStart,
                    external("PackedScene", fmt::format("res://{}.tscn", depth + 1)), nodes));
  }
  EXPECT_THAT(test::error_from([&] { open("0.tscn"); }),
              HasSubstr("2.tscn:4:1: error: a node's path passes the limit of 4096 bytes"));
}

TEST_F(GodotScene, PathsMayHoldSpacesAndAnyLetters) {
  files.write("héros 勇者/clips é.tres", library_file("marché"));
  files.write("héros 勇者/scène.tscn",
              scene_with_library("res://héros 勇者/clips é.tres", "marché"));
  EXPECT_EQ(open("héros 勇者/scène.tscn").animations.at(0).name, "marché");
}

TEST_F(GodotScene, UniqueNamesResolveWithinTheirScene) {
  files.write("base.tscn", replaced(kWalkScene, "../Player", "%Player"));
  EXPECT_EQ(load(level, "A/Tree").animations.size(), 1);
  files.write("base.tscn", replaced(replaced(kWalkScene, "../Player", "%Player"), "true", "false"));
  EXPECT_THAT(refusal(level, "A/Tree"), HasSubstr("no AnimationPlayer at '%Player'"));
}

TEST_F(GodotScene, MissingFilesMatterOnlyIfTheTreeNeedsThem) {
  const std::string extras = external("Script", "res://a.gd", "s") +
                             external("PackedScene", "res://hat.blend", "h") + "[sub_resource";
  EXPECT_EQ(load(replaced(kWalkScene, "[sub_resource", extras) + R"(script = ExtResource("s")
[node name="Hat" parent="." instance=ExtResource("h")])")
                .animations.size(),
            1);
  EXPECT_THAT(refusal(scene_around("hero.glb")),
              HasSubstr(":2:1: error: cannot find 'res://hero.glb'"));
  EXPECT_THAT(refusal(scene_with_library("res://gone.res", "walk")), HasSubstr("res://gone.res"));
  EXPECT_EQ(load(scene_with_library("res://gone.res", "other/walk")).findings.at(0).code,
            sim::FindingCode::ClipsUnread);
}

TEST_F(GodotScene, ModelsThatOnlyGodotReadsNameTheWayOut) {
  files.write("hero.blend", "BLENDER");
  files.write("hero.glb", "version https://git-lfs.github.com/spec/v1\n");
  EXPECT_THAT(refusal(scene_around("hero.blend")),
              AllOf(HasSubstr("hero.blend"), HasSubstr(".glb")));
  EXPECT_THAT(refusal(scene_around("absent.fbx")),
              AllOf(HasSubstr("absent.fbx"), HasSubstr(".glb")));
  EXPECT_THAT(refusal(scene_around("hero.glb")), HasSubstr("hero.glb' is a Git LFS pointer"));
}

TEST_F(GodotScene, SuchAModelOpensFromGodotsImportCache) {
  files.write("hero.blend", "BLENDER");
  files.write("hero.blend.import", "[remap]\npath=\"res://.godot/imported/hero.scn\"\n");
  files.write(".godot/imported/hero.scn",
              kSceneStart + kWalkResources + R"([node name="Hero" type="Node"]
[node name="AnimationPlayer" type="AnimationPlayer" parent="."]
libraries/ = SubResource("clips"))");
  EXPECT_EQ(load(scene_around("hero.blend", "walk")).animations.size(), 1);
}

TEST_F(GodotScene, OverridesCanStandInForAnUnreadModel) {
  const std::string scene =
      replaced(scene_around("hero.blend", "walk"), "[node", kWalkResources + "[node") +
      "[node name=\"AnimationPlayer\" parent=\"Model\"]\n";
  EXPECT_EQ(load(scene + R"(libraries = {"": SubResource("clips")})").animations.size(), 1);
  EXPECT_THAT(refusal(scene + R"(libraries/x = SubResource("clips"))"), HasSubstr("hero.blend"));
}

TEST_F(GodotScene, PathsStartAtTheProjectThenAtFoldersAboveThenBeside) {
  files.write("a/b/hero.tscn", scene_with_library("res://lib/clips.tres"));
  const auto found = [&] { return open("a/b/hero.tscn").animations.at(0).name; };
  files.write("a/b/clips.tres", library_file("beside"));
  EXPECT_EQ(found(), "beside");
  files.write("a/lib/clips.tres", library_file("above"));
  files.write("lib/clips.tres", library_file("project"));
  EXPECT_EQ(found(), "above");
  files.write("project.godot", "");
  EXPECT_EQ(found(), "project");
}

TEST_F(GodotScene, UidWinsOverAStalePath) {
  files.write("clips.tres", library_file("by_path", "uid://other"));
  const std::string scene =
      replaced(scene_with_library("res://clips.tres"), " path", " uid=\"uid://b7\" path");
  files.write(".hidden/clips.tres", library_file("hidden", "uid://b7"));
  EXPECT_EQ(load(scene).animations.at(0).name, "by_path");
  files.write("moved/clips.tres", library_file("by_uid", "uid://b7"));
  EXPECT_EQ(load(scene).animations.at(0).name, "by_uid");
}

TEST_F(GodotScene, CyclesAreRefused) {
  files.write("base.tscn", replaced(inherited, "base.tscn", "hero.tscn"));
  EXPECT_THAT(refusal(inherited), HasSubstr("instances itself"));
  files.write("root.tres", "[gd_resource type=\"AnimationNodeBlendTree\" format=3]\n" +
                               external("AnimationNodeBlendTree", "res://root.tres") +
                               "[resource]\nnodes/A/node = ExtResource(\"1\")\n");
  EXPECT_THAT(test::error_from([&] { open("root.tres"); }), HasSubstr("contains itself"));
}

TEST_F(GodotScene, InstancesThatMultiplyAreRefused) {
  for (int depth = 0; depth < 12; ++depth) {
    std::string scene = kSceneStart +
                        external("PackedScene", fmt::format("res://{}.tscn", depth + 1)) +
                        "[node name=\"Top\" type=\"Node\"]\n";
    for (int i = 0; i < 10; ++i) {
      scene += fmt::format("[node name=\"{}\" parent=\".\" instance=ExtResource(\"1\")]\n", i);
    }
    files.write(fmt::format("{}.tscn", depth), scene);
  }
  files.write("12.tscn", kWalkScene);
  EXPECT_THAT(test::error_from([&] { open("0.tscn"); }), HasSubstr("limit of 500000 nodes"));
}

TEST_F(GodotScene, ScriptedNodeIsRefusedButAScriptOnABuiltInOneIsNoted) {
  const std::string scene = replaced(
      replaced(kWalkScene, "[sub_resource", external("Script", "res://n.gd") + "[sub_resource"),
      "animation =", "script = ExtResource(\"1\")\nanimation =");
  EXPECT_EQ(load(scene).findings.at(0).code, sim::FindingCode::ScriptIgnored);
  EXPECT_THAT(refusal(replaced(scene, "AnimationNodeAnimation", "AnimationNodeExtension")),
              AllOf(HasSubstr("scripted node"), HasSubstr("res://n.gd")));
}

TEST_F(GodotScene, SavedRootPlaysInTheSceneThatUsesIt) {
  files.write("root.tres", "[gd_resource type=\"AnimationNodeAnimation\" format=3]\n[resource]\n");
  EXPECT_THAT(test::error_from([&] { open("root.tres"); }), HasSubstr("has no clips of its own"));
  files.write(
      "user.tscn",
      replaced(replaced(kWalkScene, "SubResource(\"root\")", "ExtResource(\"1\")"), "[sub_resource",
               external("AnimationNodeAnimation", "res://root.tres") + "[sub_resource"));
  EXPECT_EQ(open("root.tres").animations.size(), 1);
}

TEST_F(GodotScene, SkeletonPutsParentsFirstAndLoopsWrapTheirKeys) {
  const std::string scene = replaced(kWalkScene, "length = 0.5", R"(loop_mode = 1
tracks/0/type = "position_3d"
tracks/0/path = NodePath("Rig:Hand")
tracks/0/keys = PackedFloat32Array(0, 1, 1, 0, 0, 0.5, 1, 2, 0, 0))") +
                            R"(
[node name="Rig" type="Skeleton3D" parent="."]
motion_scale = 2.0
bones/0/name = "Hand"
bones/0/parent = 1
bones/0/rest = Transform3D(0, 0, 2, 0, 2, 0, -2, 0, 0, 4, 5, 6)
bones/1/name = "Arm"
)";
  const AnimationTree tree = load(scene);
  EXPECT_THAT(tree.bone_paths, ElementsAre("Rig:Arm", "Rig:Hand"));
  const sim::Bone& hand = tree.skeleton.bones.at(1);
  EXPECT_EQ(hand.parent, 0);
  EXPECT_THAT(hand.rest.translation, ElementsAre(4, 5, 6));
  EXPECT_THAT(hand.rest.scale, ElementsAre(2, 2, 2));
  EXPECT_NEAR(hand.rest.rotation[1], 0.70710678, 1e-6);  // A quarter turn about Y.
  const sim::BoneTrack& track = tree.animations.at(0).bone_tracks.at(0);
  EXPECT_THAT(track.times, ElementsAre(0, 0.5, 1));
  EXPECT_THAT(track.values, ElementsAre(2, 0, 0, 4, 0, 0, 2, 0, 0));
  EXPECT_THAT(refusal(scene + "bones/1/parent = 0"), HasSubstr("lead to no root bone"));
}

}  // namespace
}  // namespace gaitkeeper::runner::godot
