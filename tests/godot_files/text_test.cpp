#include <cmath>

#include "tests/godot_files/files.h"

namespace gaitkeeper::runner::godot {
namespace {

class GodotText : public GodotFiles {
 protected:
  const Variant& value(const std::string& spelling) {
    tree_ = load(kWalkScene + "parameters/x = " + spelling + "\n");
    return tree_.node.find("parameters/x")->value;
  }
  std::string bad_value(const std::string& spelling) {
    return refusal(kWalkScene + "parameters/x = " + spelling + "\n");
  }

 private:
  AnimationTree tree_;
};

TEST_F(GodotText, NumbersKeepTheirKind) {
  EXPECT_EQ(value("3").kind(), Variant::Kind::Integer);
  EXPECT_EQ(value("3.0").kind(), Variant::Kind::Float);
  EXPECT_EQ(value("-2.5e-1").number(), -0.25);
  EXPECT_EQ(value("inf_neg").number(), -INFINITY);
  EXPECT_EQ(value("-inf").number(), -INFINITY);
  EXPECT_TRUE(std::isnan(value("nan").number()));
}

TEST_F(GodotText, VectorsAreSinglePrecision) {
  EXPECT_EQ(value("Vector2(0.1, 2)").numbers()[0], double{0.1F});
  EXPECT_EQ(value("PackedFloat64Array(0.1)").numbers()[0], 0.1);
}

TEST_F(GodotText, StringsHaveEscapesAndSpanLines) {
  EXPECT_EQ(value(R"("a\"b\\\n\u00e9\ud83d\ude00\U01F600")").text(), "a\"b\\\né😀😀");
  EXPECT_EQ(value("\"a ; [b]\r\nc\"").text(), "a ; [b]\nc");
  EXPECT_EQ(value(R"(&"ends\\")").text(), "ends\\");
}

TEST_F(GodotText, TypedCollectionsReadAsPlainOnes) {
  EXPECT_EQ(value("Array[int]([1, 2,])").items().size(), 2);
  EXPECT_EQ(value(R"(Dictionary[String, SubResource("walk")]({"a": 4}))")["a"].number(), 4);
}

TEST_F(GodotText, PropertiesKnowWhereTheyAre) {
  const AnimationTree tree = load(kWalkScene + "; note\n  \"parameters/a b=c\" = 2\n");
  const sim::Source& source = tree.node.find("parameters/a b=c")->source;
  EXPECT_EQ(source.line, 17);
  EXPECT_EQ(source.column, 3);
}

TEST_F(GodotText, WindowsLineEndsAndByteOrderMarkChangeNothing) {
  std::string text = "\xEF\xBB\xBF";
  for (const char c : kWalkScene) text += c == '\n' ? std::string("\r\n") : std::string(1, c);
  EXPECT_EQ(clip_named(load(text), "walk").length, 0.5);
}

TEST_F(GodotText, EarlyNumericIdsResolve) {
  const std::string scene =
      replaced(replaced(kWalkScene, "id=\"root\"", "id=7"), "(\"root\")", "( 7 )");
  EXPECT_EQ(load(scene).root->type, "AnimationNodeAnimation");
}

TEST_F(GodotText, MeshesAndScriptsAreSkippedWhateverTheyHold) {
  const std::string mesh = R"x([sub_resource type="ArrayMesh" id="m"]
_surfaces = [{"data": PackedByteArray("AAA=)"), "new": TypeFromLater(1, [2])}]
[sub_resource type="GDScript" id="s"]
script/source = "var a = \"]\"
[node name=\"Fake\"]"
)x";
  EXPECT_EQ(load(replaced(kWalkScene, "[node", mesh + "[node")).path, "Tree");
}

TEST_F(GodotText, BadValuesAreNamedAtTheirPlace) {
  EXPECT_THAT(bad_value("Vector2(1)"),
              HasSubstr("hero.tscn:16:16: error: a Vector2 has 2 numbers"));
  EXPECT_THAT(bad_value("[1 2]"), HasSubstr(":16:19: error: expected ',' or ']'"));
  EXPECT_THAT(bad_value("\"open"), HasSubstr("quote is never closed"));
  EXPECT_THAT(bad_value("0,5"), HasSubstr("but found ',5'"));
  EXPECT_THAT(bad_value("SubResource(\"gone\")"), HasSubstr("is not declared above"));
  EXPECT_THAT(bad_value("\"\\u12\""), HasSubstr("4 hex digits"));
  EXPECT_THAT(bad_value(std::string(100'000, '[')), HasSubstr("nest more than 128 deep"));
  EXPECT_THAT(refusal(kWalkScene + "skipped = " + std::string(100'000, '[')), HasSubstr("nest"));
}

TEST_F(GodotText, FilesOfOtherKindsAreNamed) {
  EXPECT_THAT(refusal(""), HasSubstr("empty"));
  EXPECT_THAT(refusal("graph: x"), HasSubstr("not a Godot scene"));
  EXPECT_THAT(refusal(replaced(kWalkScene, "format=3", "format=2")), HasSubstr("Godot 3"));
  EXPECT_THAT(refusal(replaced(kWalkScene, "format=3", "format=9")), HasSubstr("newer"));
  EXPECT_THAT(refusal(std::string("\xFF\xFE[\0", 4)), HasSubstr("UTF-16"));
  EXPECT_THAT(refusal("version https://git-lfs.github.com/spec/v1\n"), HasSubstr("git lfs pull"));
  EXPECT_THAT(refusal(kWalkScene + "<<<<<<< HEAD\na = 1\n"), HasSubstr("merge conflict"));
}

TEST_F(GodotText, ACutBeforeTheTreeIsWholeIsRefused) {
  for (std::size_t size = 0; size < kWalkScene.find("tree_root") + 31; size += 3) {
    EXPECT_THAT(refusal(kWalkScene.substr(0, size)), HasSubstr("error:")) << size;
  }
}

TEST_F(GodotText, ACutInASkippedValueIsRefused) {
  const std::string start = kWalkScene + "skipped = ";
  for (const std::string value : {"Array[int]([1, 2])", "false", "&\"name\"", "Vector2(1, 2)"}) {
    EXPECT_EQ(refusal(start + value), "no error");
    for (std::size_t size = 0; size < value.size(); ++size) {
      EXPECT_THAT(refusal(start + value.substr(0, size)), HasSubstr("cut short"));
    }
  }
}

TEST_F(GodotText, AnotherEncodingMattersOnlyInWhatIsRead) {
  EXPECT_THAT(bad_value("\"march\xE9\""), HasSubstr(":16:16: error: this text is not valid UTF-8"));
  EXPECT_EQ(refusal(kWalkScene + "skipped = \"march\xE9\""), "no error");
}

TEST_F(GodotText, AbsurdClipsAreRefused) {
  EXPECT_THAT(refusal(replaced(kWalkScene, "0.5", "1e30")), HasSubstr("'length' must be at most"));
  EXPECT_THAT(refusal(replaced(kWalkScene, "0.5", "nan")), HasSubstr("a finite number"));
  EXPECT_THAT(refusal(replaced(kWalkScene, "length = 0.5", "loop_mode = 3")),
              HasSubstr("0, 1 or 2"));
  EXPECT_EQ(clip_named(load(replaced(kWalkScene, "0.5", "-1")), "walk").length, 0.001);
}

TEST_F(GodotText, MethodKeysAreSortedAndOneTimeHoldsOneKey) {
  const AnimationTree tree = load(replaced(kWalkScene, "length = 0.5", R"(tracks/0/type = "method"
tracks/0/enabled = false
tracks/0/keys = {"times": PackedFloat32Array(0.5, 0.25, 0.500001, 0.75), "values": [
{"args": [], "method": &"a"}, {"args": [], "method": &"b"}, {"args": [], "method": &"c"}, {}]})"));
  const Track& track = clip_named(tree, "walk").tracks.at(0);
  EXPECT_FALSE(track.enabled);
  ASSERT_EQ(track.keys.size(), 2);
  EXPECT_EQ(track.keys[0].method + track.keys[1].method, "bc");
}

}  // namespace
}  // namespace gaitkeeper::runner::godot
