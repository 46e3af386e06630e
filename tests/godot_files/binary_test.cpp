#include <algorithm>

#include "runner/load/godot/resource/datum.h"
#include "tests/godot_files/files.h"

// Godot 4.6.3 saved the files in data/binary.
namespace gaitkeeper::runner::godot {
namespace {

class GodotBinary : public GodotFiles {
 protected:
  void SetUp() override {
    for (const std::string name : {"clips.res", "clips.tres", "hero.scn", "child.scn"}) {
      files.write(name, fixture("binary/" + name));
    }
  }
  std::string refusal_of(const std::string& name, const std::string& bytes) {
    files.write(name, bytes);
    return test::error_from([&] { open("hero.scn"); });
  }
};

const Variant& value_keys(const AnimationTree& tree) {
  const Resource& walk = tree.libraries.at("")->find("_data")->value["walk"].link()->follow();
  return walk.find("tracks/0/keys")->value["values"];
}

TEST_F(GodotBinary, SceneAndCompressedLibraryOpen) {
  const AnimationTree tree = open("hero.scn");
  const Animation& walk = clip_named(tree, "walk");
  EXPECT_EQ(walk.length, 0.75);
  EXPECT_EQ(walk.loop_mode, LoopMode::Linear);
  EXPECT_EQ(walk.tracks.at(0).path, "Body:every:kind");
  EXPECT_EQ(walk.tracks.at(1).keys.at(0).method, "step");
  EXPECT_THAT(tree.bone_paths, ElementsAre("Skeleton:Hips"));
  EXPECT_THAT(walk.bone_tracks.at(0).values, ElementsAre(0, 1, 0, 0, 2, 0));
  EXPECT_EQ(tree.files.size(), 2);
}

TEST_F(GodotBinary, EveryKindOfValueReadsAsItsTextDoes) {
  const AnimationTree binary = open("hero.scn");
  const AnimationTree text = load(scene_with_library("res://clips.tres"));
  ASSERT_EQ(value_keys(binary).items().size(), 37);
  ASSERT_EQ(value_keys(text).items().size(), 37);
  for (std::size_t i = 0; i < 37; ++i) {
    const Variant& a = value_keys(binary).items()[i];
    const Variant& b = value_keys(text).items()[i];
    EXPECT_TRUE(
        a.kind() == b.kind() && a.type() == b.type() && a.number() == b.number() &&
        a.text() == b.text() && a.items().size() == b.items().size() &&
        std::equal(a.numbers().begin(), a.numbers().end(), b.numbers().begin(), b.numbers().end()))
        << i;
    EXPECT_EQ(DatumReader().read(a), DatumReader().read(b)) << i;
  }
}

TEST_F(GodotBinary, CompressedTrackKeepsItsPath) {
  const AnimationTree tree = open("hero.scn");
  EXPECT_EQ(clip_named(tree, "packed").tracks.at(0).path, "Skeleton:Hips");
  EXPECT_EQ(clip_named(tree, "packed").tracks.at(0).type, TrackType::Rotation);
  EXPECT_THAT(clip_named(tree, "packed").tracks.at(0).fault, HasSubstr("compressed"));
}

TEST_F(GodotBinary, InheritedSceneOverridesAndAdds) {
  EXPECT_EQ(open("child.scn", "Tree").root->text("animation"), "packed");
  EXPECT_EQ(open("child.scn", "Skeleton/Second").animations.size(), 2);
}

TEST_F(GodotBinary, MovedFileIsFoundByTheUidInItsHeader) {
  files.write("moved/here.res", fixture("binary/clips.res"));
  std::filesystem::remove(files.root() / "clips.res");
  EXPECT_EQ(load(scene_with_library("uid://bwalk0clips12", "walk")).animations.size(), 2);
}

TEST_F(GodotBinary, EveryCutIsRefused) {
  for (const std::string name : {"clips.res", "hero.scn"}) {
    const std::string whole = fixture("binary/" + name);
    for (std::size_t size = 0; size < whole.size(); size += 13) {
      EXPECT_THAT(refusal_of(name, whole.substr(0, size)), HasSubstr(name)) << size;
    }
    files.write(name, whole);
  }
}

TEST_F(GodotBinary, AHugeNumberAnywhereIsRefusedOrHarmless) {
  const std::string whole = fixture("binary/hero.scn");
  int refused = 0;
  for (std::size_t at = 4; at + 4 < whole.size(); at += 3) {
    const std::string damaged = std::string(whole).replace(at, 4, "\xF0\xFF\xFF\x7F");
    refused += refusal_of("hero.scn", damaged) != "no error" ? 1 : 0;
  }
  EXPECT_GT(refused, 200);
}

TEST_F(GodotBinary, ResourcesThatShareBytesAreRefused) {
  // In the table of resources, each offset follows a name that ends in a zero byte.
  std::string bytes = fixture("binary/hero.scn");
  const std::size_t first = bytes.find('\0', bytes.find("local://")) + 1;
  const std::size_t second = bytes.find('\0', bytes.find("local://", first)) + 1;
  bytes.replace(second, 8, bytes.substr(first, 8));
  EXPECT_THAT(refusal_of("hero.scn", bytes), HasSubstr("two resources overlap"));
}

TEST_F(GodotBinary, HeadersThatCannotBeMetAreNamed) {
  const auto patched = [](const std::string& name, std::size_t at, const std::string& bytes) {
    return fixture("binary/" + name).replace(at, bytes.size(), bytes);
  };
  EXPECT_THAT(refusal_of("clips.res", patched("clips.res", 12, "\xFF\xFF\xFF\xFF")),
              HasSubstr("claims to unpack to 4294967295 bytes"));
  EXPECT_THAT(refusal_of("clips.res", patched("clips.res", 8, "\xFF\xFF\xFF\x1F")),
              HasSubstr("its blocks claim 536870911 bytes"));
  EXPECT_THAT(refusal_of("clips.res", patched("clips.res", 4, "\x01")), HasSubstr("not Zstandard"));
  EXPECT_THAT(refusal_of("hero.scn", patched("hero.scn", 12, "\x03")), HasSubstr("Godot 3"));
}

}  // namespace
}  // namespace gaitkeeper::runner::godot
