#include <gmock/gmock.h>

#include "sim/base/suggest.h"
#include "tests/gltf/builder.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::runner::gltf_test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

TEST(Gltf, PutsParentsFirstAndPointsTracksAtBones) {
  const GltfFile file = Builder().load();
  EXPECT_THAT(sim::names_of(file.skeleton.bones), ElementsAre("hip", "knee"));
  EXPECT_EQ(file.skeleton.bones[1].parent, 0);
  EXPECT_THAT(file.node_of_bone, ElementsAre(1, 0));
  const sim::BoneTrack& track = file.animations.at(0).tracks.at(0);
  EXPECT_EQ(track.bone, 1);
  EXPECT_EQ(track.interpolation, sim::Interpolation::Linear);
  EXPECT_THAT(track.values, ElementsAre(1, 2, 3, 4, 5, 6));
}

TEST(Gltf, ALengthIsTheFrameThatItsFloatStandsFor) {
  Builder builder;
  EXPECT_EQ(builder.load().animations[0].length, 0.6);
  builder.sampler()["input"] = builder.accessor<float>({0, 32.0F / 30}, "SCALAR", 2);
  EXPECT_EQ(builder.load().animations[0].length, 32.0 / 30);
  builder.sampler()["input"] = builder.accessor<float>({0, 0.123456F}, "SCALAR", 2);
  EXPECT_EQ(builder.load().animations[0].length, 0.123456F);
}

TEST(Gltf, AClipMayHaveOneKeyOrNoChannels) {
  Builder builder;
  builder.json["accessors"][0]["count"] = builder.json["accessors"][1]["count"] = 1;
  builder.json["animations"].push_back(Json::object());
  const GltfFile file = builder.load();
  EXPECT_EQ(file.animations.at(0).length, 0);
  EXPECT_THAT(file.animations[0].tracks.at(0).values, ElementsAre(1, 2, 3));
  EXPECT_EQ(file.animations.at(1).length, 0);
}

TEST(Gltf, EmptyAndRepeatedNamesBecomeUnique) {
  Builder builder;
  for (const char* name : {"", "Walk", "Walk_2"}) {
    builder.json["animations"].push_back({{"name", name}});
  }
  builder.json["nodes"].push_back({{"name", "knee"}});
  builder.json["nodes"].push_back(Json::object());
  builder.json["skins"] = Json::parse(R"([{"joints": [2]}])");
  const GltfFile file = builder.load();
  EXPECT_THAT(sim::names_of(file.animations),
              ElementsAre("Walk", "animation_1", "Walk_3", "Walk_2"));
  EXPECT_THAT(sim::names_of(file.skeleton.bones), ElementsAre("hip", "knee_2", "knee", "node_3"));
  EXPECT_TRUE(file.nodes[2].joint);
}

TEST(Gltf, OnlyMeshesThatMoveAreBones) {
  Builder builder;
  builder.json["nodes"][0]["mesh"] = 0;
  builder.json["nodes"].push_back({{"name", "body"}, {"mesh", 1}});
  EXPECT_THAT(sim::names_of(builder.load().skeleton.bones), ElementsAre("hip", "knee"));
}

TEST(Gltf, ReadsStepAndCubicChannels) {
  Builder builder;
  builder.sampler()["interpolation"] = "STEP";
  EXPECT_EQ(builder.track().interpolation, sim::Interpolation::Step);
  builder.sampler()["interpolation"] = "CUBICSPLINE";
  builder.sampler()["output"] = builder.accessor(std::vector<float>(18, 1), "VEC3", 6);
  EXPECT_EQ(builder.track().interpolation, sim::Interpolation::Cubic);
  EXPECT_EQ(builder.track().values.size(), 18U);
}

TEST(Gltf, MorphWeightsCountTowardsTheLengthAndExtensionChannelsArePassedOver) {
  Builder builder;
  builder.target()["path"] = "weights";
  builder.json["animations"][0]["channels"].push_back(
      Json::parse(R"({"sampler": 0, "target": {"path": "pointer"}})"));
  const GltfAnimation animation = builder.load().animations.at(0);
  EXPECT_EQ(animation.length, 0.6);
  EXPECT_THAT(animation.morphs, ElementsAre(testing::Field(&GltfMorphTrack::node, 0)));
  EXPECT_TRUE(animation.tracks.empty());
}

TEST(Gltf, KeepsWhatAnEnginesImporterLooksAt) {
  Builder builder;
  builder.sampler()["input"] = builder.accessor<float>({0.1F, 1}, "SCALAR", 2);
  builder.json["extensionsUsed"] = {"KHR_lights_punctual"};
  builder.json["nodes"][0]["mesh"] = 0;
  builder.json["meshes"] = Json::parse(
      R"([{"primitives": [{"targets": [{}, {}]}], "extras": {"targetNames": ["smile"]}}])");
  const GltfFile file = builder.load();
  EXPECT_EQ(file.animations[0].start, 0.1);
  EXPECT_THAT(file.extensions_used, ElementsAre("KHR_lights_punctual"));
  EXPECT_THAT(file.nodes[0].morph_names, ElementsAre("smile", ""));
}

TEST(Gltf, NormalisesIntegers) {
  Builder builder;
  builder.target()["path"] = "rotation";
  const auto values_of = [&](int accessor) {
    builder.sampler()["output"] = accessor;
    return builder.track().values;
  };
  EXPECT_THAT(
      values_of(builder.accessor<std::int8_t>({127, -127, -128, 0, 0, 0, 0, 0}, "VEC4", 2, kByte)),
      ElementsAre(1, -1, -1, 0, 0, 0, 0, 0));
  EXPECT_THAT(values_of(builder.accessor<std::int16_t>({0, 0, 0, 0, 32767, -32768, 0, 0}, "VEC4", 2,
                                                       kShort)),
              ElementsAre(0, 0, 0, 0, 1, -1, 0, 0));
  EXPECT_THAT(values_of(builder.accessor<std::uint8_t>({255, 51, 0, 0, 0, 0, 0, 0}, "VEC4", 2,
                                                       kUnsignedByte)),
              ElementsAre(1, 0.2F, 0, 0, 0, 0, 0, 0));
  EXPECT_THAT(values_of(builder.accessor<std::uint16_t>({65535, 13107, 0, 0, 0, 0, 0, 0}, "VEC4", 2,
                                                        kUnsignedShort)),
              ElementsAre(1, 0.2F, 0, 0, 0, 0, 0, 0));
}

TEST(Gltf, FollowsStridesAndOffsets) {
  Builder builder;
  builder.sampler()["output"] = builder.accessor<float>({9, 1, 2, 3, 9, 4, 5, 6}, "VEC3", 2);
  builder.json["accessors"][2]["byteOffset"] = 4;
  builder.json["bufferViews"][2]["byteStride"] = 16;
  EXPECT_THAT(builder.track().values, ElementsAre(1, 2, 3, 4, 5, 6));
}

TEST(Gltf, AppliesSparseValuesOverABufferOrOverZeros) {
  Builder builder;
  const int indices = builder.view<std::uint16_t>({1});
  const int values = builder.view<float>({7, 8, 9});
  builder.json["accessors"][1]["sparse"] = {
      {"count", 1},
      {"indices", {{"bufferView", indices}, {"componentType", kUnsignedShort}}},
      {"values", {{"bufferView", values}}}};
  EXPECT_THAT(builder.track().values, ElementsAre(1, 2, 3, 7, 8, 9));
  builder.json["accessors"][1].erase("bufferView");
  EXPECT_THAT(builder.track().values, ElementsAre(0, 0, 0, 7, 8, 9));
}

TEST(Gltf, DecomposesAMatrix) {
  Builder builder;
  builder.json["nodes"][1]["matrix"] = {0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1};
  builder.json["nodes"][0]["matrix"] = {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  const GltfFile file = builder.load();
  const sim::Transform& turned = file.skeleton.bones[0].rest;
  EXPECT_THAT(turned.translation, ElementsAre(5, 6, 7));
  EXPECT_THAT(turned.scale, ElementsAre(2, 3, 4));
  EXPECT_THAT(turned.rotation, Pointwise(FloatNear(1e-6), {0.0, 0.0, 0.7071068, 0.7071068}));
  const sim::Transform& mirrored = file.skeleton.bones[1].rest;
  EXPECT_THAT(mirrored.scale, ElementsAre(-1, -1, -1));
  EXPECT_THAT(mirrored.rotation, ElementsAre(1, 0, 0, 0));
}

TEST(Gltf, ReadsExternalAndEmbeddedBuffers) {
  test::Workspace workspace;
  Builder builder;
  builder.json["buffers"][0]["uri"] = "my%20data.bin";
  const auto buffer = workspace.write("art/my data.bin", builder.binary);
  const auto path = workspace.write("art/hero.gltf", "\xEF\xBB\xBF" + builder.json.dump(2));
  EXPECT_THAT(read_gltf(path).animations.at(0).tracks.at(0).values, ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(read_gltf(path).files, ElementsAre(path, buffer));

  builder.json["buffers"][0]["uri"] =
      "data:application/octet-stream;base64,AAAAAAAAgD8AAIA/AAAAAAAAAAAAAAAAAAAAAAAAAEA=";
  EXPECT_THAT(parse_gltf(builder.json.dump(), "hero.gltf").animations.at(0).tracks.at(0).values,
              ElementsAre(1, 0, 0, 0, 0, 2));
}

TEST(Gltf, NothingWrongWithImagesOrMeshesMatters) {
  Builder builder;
  builder.json["images"] = Json::parse(R"([{"uri": "absent.png"}, {"bufferView": 99}])");
  builder.json["meshes"] = Json::parse(R"([{"primitives": [{"attributes": {}, "indices": 99}]}])");
  builder.json["buffers"].push_back({{"uri", "absent_mesh.bin"}, {"byteLength", 4}});
  EXPECT_THAT(builder.track().values, ElementsAre(1, 2, 3, 4, 5, 6));
}

TEST(Gltf, RetargetsByNameAndListsEachMissingBoneOnce) {
  const sim::Skeleton from{{{"hip"}, {"tail"}, {"knee"}}};
  const sim::Skeleton to{{{"knee"}, {"hip"}}};
  const Retargeted result = retarget({{0}, {1}, {1, sim::Channel::Scale}, {2}}, from, to);
  ASSERT_EQ(result.tracks.size(), 2U);
  EXPECT_EQ(result.tracks[0].bone, 1);
  EXPECT_EQ(result.tracks[1].bone, 0);
  EXPECT_THAT(result.missing_bones, ElementsAre("tail"));
}

}  // namespace
}  // namespace gaitkeeper::runner::gltf_test
