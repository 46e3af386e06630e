#include "sim/pose/pose.h"

#include <array>

#include "tests/graph/graphs.h"

namespace gaitkeeper::test {
namespace {

/// A chain hips, spine, head, with a leg under the hips. Each bone is at x = 0 in clip `low` and at
/// x = 10 in `high`, so its x is ten times the weight of `high`. In `walk`, which lasts a second,
/// the hips travel 2 m along +Z.
class Figure {
 public:
  Figure() {
    const std::array<float, 26> data{0, 1, 0, 0, 0, 0, 0, 0, 10, 0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 2};
    folder_.write("figure.bin", {reinterpret_cast<const char*>(data.data()), sizeof(data)});
    const auto moving = [](const std::string& name, int output, int bones) {
      std::string text = R"({"name": ")" + name + R"(", "samplers": [{"input": 0, "output": )" +
                         std::to_string(output) + R"(}], "channels": [)";
      for (int bone = 0; bone < bones; ++bone) {
        text.append(bone == 0 ? "" : ",").append(R"({"sampler": 0, "target": {"node": )");
        text.append(std::to_string(bone)).append(R"(, "path": "translation"}})");
      }
      return text + "]}";
    };
    path_ =
        folder_.write("figure.gltf", R"({
"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
"nodes": [{"name": "hips", "children": [1, 3]}, {"name": "spine", "children": [2]},
          {"name": "head"}, {"name": "leg"}],
"buffers": [{"uri": "figure.bin", "byteLength": 104}],
"bufferViews": [{"buffer": 0, "byteLength": 104}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
  {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 32, "componentType": 5126, "count": 2, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 56, "componentType": 5126, "count": 2, "type": "VEC3"}],
"animations": [)" + moving("low", 1, 4) + ',' +
                                         moving("high", 2, 4) + ',' + moving("walk", 3, 1) + "]}");
  }

  [[nodiscard]] Native with(const std::string& rest, bool poses = true) const {
    const std::string file = "{gltf: '" + path_.string() + "', loop: true";
    return Native("parameters: {p: false}\nclips:\n  low: " + file + "}\n  high: " + file +
                      ", curves: {Lean: 10}}\n  walk: " + file + "}\n" + rest,
                  60, poses);
  }

 private:
  Workspace folder_;
  std::filesystem::path path_;
};

/// The x of hips, spine, head and leg.
std::vector<double> bone_xs(const Native& run) {
  std::vector<double> xs;
  for (const char* name : {"hips", "spine", "head", "leg"}) {
    xs.push_back(
        run.pose().local(sim::index_of(run.catalog().skeleton.bones, name)).translation[0]);
  }
  return xs;
}

auto are_near(const std::vector<double>& xs) {
  return ::testing::Pointwise(::testing::DoubleNear(1e-4), xs);
}

std::string layered(const std::string& filter) {
  return "root: {blend2: {a: {clip: low}, b: {clip: high}, amount: 0.5, filter: [" + filter + "]}}";
}

std::string fading(const std::string& options) {
  return "root: {machine: {states: {L: {clip: low}, H: {clip: high}}, "
         "transitions: [{from: L, to: H, when: p, duration: 0.4, " +
         options +
         "}]}}\n"
         "blend_profiles:\n"
         "  Fast: {bones: [{bone: leg, factor: 0.5}, {bone: head, factor: 0}]}\n"
         "  Heavy: {mode: weight_factor, bones: [{subtree: spine, factor: 2}]}";
}

TEST(Filter, SelectsByBoneSubtreePathAndCurve) {
  const Figure figure;
  const auto xs = [&](const std::string& filter) {
    return bone_xs(figure.with(layered(filter)).step());
  };
  EXPECT_THAT(xs("spine"), are_near({0, 5, 0, 0}));
  EXPECT_THAT(xs("{subtree: spine}"), are_near({0, 5, 5, 0}));
  EXPECT_THAT(xs("{subtree: spine, depth: 2}"), are_near({0, 2.5, 5, 0}));
  EXPECT_THAT(xs("{subtree: hips}, {bone: leg, weight: 0.2}"), are_near({5, 5, 5, 1}));
  EXPECT_THAT(xs("hips/spine/head, 'Rig/Skeleton3D:leg'"), are_near({0, 0, 5, 5}));
  EXPECT_EQ(figure.with(layered("spine")).step().curve("Lean"), 0);
  EXPECT_EQ(figure.with(layered("Lean")).step().curve("Lean"), 5);
}

TEST(Filter, ALayerHasOnlyAMaskedWeight) {
  const Figure figure;
  EXPECT_THAT(figure.with(layered("spine")).step(6).frame().clips,
              ElementsAre(sim::ClipFrame{0, 0.1, 1, 1}, sim::ClipFrame{1, 0.1, 0, 0.5}));
}

TEST(Filter, NestedOnesMultiply) {
  Native run = Figure().with(
      "root: {blend2: {amount: 0.5, filter: [spine, head], a: {clip: low}, "
      "b: {blend2: {amount: 0.5, filter: [head, leg], a: {clip: high}, b: {clip: low}}}}}");
  EXPECT_THAT(bone_xs(run.step()), are_near({0, 5, 2.5, 0}));
}

TEST(Filter, ANameThatMatchesNothingIsAFindingWithTheClosest) {
  const Figure figure;
  const Native wrong = figure.with(layered("hips/spien"));
  ASSERT_THAT(wrong.finding_codes(), ElementsAre("unknown-filter-path"));
  EXPECT_EQ(wrong.catalog().findings[0].remedy, "Did you mean 'spine'?");
  EXPECT_THAT(figure.with(layered("hips/spine")).finding_codes(), IsEmpty());
}

TEST(BlendProfile, GivesBonesTheirOwnAlphaAndLeavesWeightsAlone) {
  const Figure figure;
  Native fast = figure.with(fading("profile: Fast"));
  EXPECT_THAT(bone_xs(fast.set("p", true).step(6)), are_near({2.5, 2.5, 10, 5}));
  EXPECT_NEAR(fast.weight("H"), 0.25, kExact);
  Native heavy = figure.with(fading("profile: Heavy"));
  const double alpha = 0.5 / (0.5 + 0.75 / 2);
  EXPECT_THAT(bone_xs(heavy.set("p", true).step(6)), are_near({2.5, 10 * alpha, 10 * alpha, 2.5}));
}

TEST(InertialBlend, CutsTheWeightsAndDecaysBonesAndCurvesByTheQuintic) {
  for (const bool poses : {true, false}) {
    Native run = Figure().with(fading("blend: inertial"), poses);
    run.step(3).set("p", true);
    for (const double left : {8.9648, 5.0, 1.0352, 0.0}) {
      EXPECT_NEAR(run.step(6).curve("Lean"), 10 - left, 1e-4);
      EXPECT_EQ(run.weight("H"), 1);
      if (poses) {
        EXPECT_THAT(bone_xs(run), are_near(std::vector(4, 10 - left)));
      }
    }
  }
}

TEST(InertialBlend, TakesAProfilesTimeFactors) {
  Native run = Figure().with(fading("blend: inertial, profile: Fast"));
  EXPECT_THAT(bone_xs(run.step(3).set("p", true).step(6)), are_near({1.0352, 1.0352, 10, 5}));
}

TEST(InertialBlend, SmoothsAClipSwapWhichKeepsItsTime) {
  for (const char* root :
       {"root: {clip: 'if(p, high, low)', swap: 0.4}",
        "root: {inertialize: {input: {clip: low, on_update: 'swap(if(p, high, low), 0.4)'}}}"}) {
    Native run = Figure().with(root);
    EXPECT_NEAR(run.step(3).set("p", true).step(12).curve("Lean"), 5, 1e-9) << root;
    EXPECT_NEAR(run.clip_time("high"), 0.25, kExact);
  }
}

TEST(RootMotion, IsWeightedAndCanDriveTheCharacterAcrossLoops) {
  Native run = Figure().with(
      "root_motion: {bone: hips, drive: true}\n"
      "root: {blend2: {a: {clip: low}, b: {clip: walk, rate: 1.1}, amount: 0.5}}");
  run.controls.yaw = 90;
  run.step(150);
  EXPECT_NEAR(run.frame().root_motion.translation.x, 110 / 60.0, 1e-3);
  EXPECT_NEAR(run.frame().movement.position.y, 275, 1e-2);
  EXPECT_NEAR(run.frame().movement.position.x, 0, 1e-2);
  EXPECT_NEAR(run.pose().local(0).translation[2], 0, 1e-5);
}

TEST(RootMotion, FollowsAFilterOnlyWhereThatNamesTheRootBone) {
  const auto speed = [](const std::string& a, const std::string& b, const std::string& bone) {
    Native run = Figure().with("root_motion: {bone: hips}\nroot: {blend2: {a: {clip: " + a +
                               "}, b: {clip: " + b + "}, amount: 0.75, filter: [" + bone + "]}}");
    return run.step(5).frame().root_motion.translation.x * 60;
  };
  EXPECT_NEAR(speed("low", "walk", "hips"), 150, 1e-2);
  EXPECT_NEAR(speed("walk", "low", "hips"), 50, 1e-2);
  EXPECT_NEAR(speed("low", "walk", "spine"), 0, 1e-2);
  EXPECT_NEAR(speed("walk", "low", "spine"), 200, 1e-2);
}

TEST(MeshSpaceBlend, TakesTranslationsAndCurvesAsALocalOneDoes) {
  Native run = Figure().with(
      "root: {blend2: {a: {clip: low}, b: {clip: high}, amount: 0.5, space: mesh, "
      "filter: [spine, {bone: Lean, weight: 0.5}]}}");
  EXPECT_THAT(bone_xs(run.step()), are_near({0, 5, 0, 0}));
  EXPECT_EQ(run.curve("Lean"), 2.5);
}

TEST(Additive, MovesBonesByItsDifferenceFromTheReference) {
  for (const std::string space : {"local", "mesh"}) {
    Native run = Figure().with(
        "root: {add: {base: {clip: high}, additive: {clip: low}, reference: high, amount: 0.3, "
        "filter: [head], space: " +
        space + "}}");
    EXPECT_THAT(bone_xs(run.step()), are_near({10, 10, 7, 10})) << space;
  }
}

TEST(RootMotion, OfAMontageFollowsItsLoopsButNotItsJumps) {
  Native run = Figure().with(R"(
root_motion: {bone: hips, drive: true}
montages:
  m: {clip: walk, blend_in: 0, sections: [{name: A, at: 0, next: A}, {name: B, at: 0.21}]}
update: [{if: tick == 0, then: play(m)}, {if: tick == 30, then: 'jump_to(m, B)'}]
root: {slot: {input: {clip: low}}})");
  EXPECT_NEAR(run.step(46).frame().movement.position.x, 150, 1e-2);
}

TEST(MontagePose, AnAdditiveOneMovesBonesByItsDifferenceFromTheReference) {
  Native run = Figure().with(R"(
montages: {m: {clip: low, additive: true, reference: high, blend_in: 0.5}}
update: {if: tick == 0, then: play(m)}
root: {slot: {input: {clip: high}}})");
  EXPECT_THAT(bone_xs(run.step(7)), are_near({8, 8, 8, 8}));
  EXPECT_NEAR(run.curve("Lean"), 8, 1e-9);
}

TEST(MontagePose, AProfileGivesEachBoneItsOwnShareOfTheBlend) {
  Native run = Figure().with(R"(
blend_profiles: {Fast: {bones: [{bone: leg, factor: 0.5}, {bone: head, factor: 0}]}}
montages: {m: {clip: high, blend_in: {duration: 0.5, profile: Fast}}}
update: {if: tick == 0, then: play(m)}
root: {slot: {input: {clip: low}}})");
  const auto xs = bone_xs(run.step(7));
  EXPECT_NEAR(xs[0], 2, 1e-4);
  EXPECT_NEAR(xs[2], 10, 1e-4);
  EXPECT_NEAR(xs[3], 4, 1e-4);
}

TEST(SharedNode, AsBothBaseAndLayerItWeighsOnce) {
  Native run = Figure().with(R"(
nodes: {body: {clip: high}}
root:
  blend2:
    amount: 0.3
    a: {clip: low}
    b: {blend2: {a: {use: body}, b: {use: body}, amount: 0.5, filter: [spine]}}
)");
  const sim::ClipFrame& high = run.step().frame().clips.back();
  EXPECT_NEAR(high.weight, 0.3, kExact);
  EXPECT_NEAR(high.masked_weight, 0.3, kExact);
  EXPECT_NEAR(bone_xs(run)[1], 3, 1e-5);
}

}  // namespace
}  // namespace gaitkeeper::test
