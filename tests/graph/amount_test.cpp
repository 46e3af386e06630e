#include <cmath>

#include "tests/graph/graphs.h"

namespace gaitkeeper::test {
namespace {

Native with_curves(const std::string& root) {
  return Native(R"(
parameters: {x: 0, p: true}
clips:
  two: {length: 1, curves: {Lean: 2}}
  ten: {length: 1, curves: {Lean: 10}}
  ramp: {length: 1, curves: {Lean: [[0, 0], [1, 8]]}}
  cube: {length: 2, curves: {Lean: [[0, 0, 0], [2, 8, 12]]}}
  kink: {length: 2, curves: {Lean: [[0, 0, 0], [1, 1, 2, linear], [2, 0]]}}
root: )" + root);
}

TEST(ModifyCurve, BlendsAddsOrScalesByItsAmount) {
  const auto lean = [](const std::string& mode) {
    return with_curves(
               "{modify_curve: {input: {clip: two}, curves: {Lean: 6}, amount: 0.25, mode: " +
               mode + "}}")
        .step()
        .curve("Lean");
  };
  EXPECT_EQ(lean("blend"), 3);
  EXPECT_EQ(lean("add"), 3.5);
  EXPECT_EQ(lean("scale"), 4.5);
}

TEST(ModifyCurve, ACurveThatNoClipHasIsWeighedLikeAnyOther) {
  Native run = with_curves(
      "{blend2: {amount: 0.25, a: {clip: ten}, "
      "b: {modify_curve: {input: {clip: two}, curves: {Grip: 2 * x}}}}}");
  EXPECT_EQ(run.set("x", 2).step().curve("Grip"), 1);
  EXPECT_EQ(run.curve("Lean"), 8);
}

TEST(MultiBlend, NormalisesItsWeightsAndIsAtRestWithoutAny) {
  const std::string inputs = "inputs: [{clip: two, weight: 3 * x}, {clip: ten, weight: x}]";
  Native run = with_curves("{multi_blend: {" + inputs + "}}");
  EXPECT_EQ(run.set("x", 0.25).step().clip_weight("two"), 0.75);
  EXPECT_EQ(run.curve("Lean"), 4);
  EXPECT_THAT(run.set("x", -1).step().frame().clips, IsEmpty());
  EXPECT_EQ(run.curve("Lean"), 0);
  Native raw = with_curves("{multi_blend: {normalize: false, " + inputs + "}}");
  EXPECT_EQ(raw.set("x", 0.125).step().curve("Lean"), 2);
}

TEST(RestPose, TakesItsShareOfABlendAndAddsNothing) {
  EXPECT_EQ(
      with_curves("{blend2: {a: {clip: ten}, b: {rest: true}, amount: 0.25}}").step().curve("Lean"),
      7.5);
  EXPECT_EQ(with_curves("{add: {base: {clip: ten}, additive: {rest: true}}}").step().curve("Lean"),
            10);
}

TEST(Additive, AddsItsDifferenceFromAReferencePose) {
  Native run = with_curves(
      "{add: {base: {clip: two}, additive: {clip: ten}, amount: 0.5, "
      "reference: {clip: ramp, time: 0.5}}}");
  EXPECT_EQ(run.step().curve("Lean"), 2 + 0.5 * (10 - 4));
  EXPECT_EQ(run.clip_weight("ramp"), 0);
}

TEST(AimOffset, AddsABlendSpace) {
  Native run = with_curves(
      "{aim_offset: {base: {clip: ten}, x: x, reference: two, "
      "points: [{at: 0, clip: two}, {at: 90, clip: ten}]}}");
  EXPECT_EQ(run.step().curve("Lean"), 10);
  EXPECT_EQ(run.set("x", 45).step().curve("Lean"), 14);
}

TEST(CurveKeys, SlopesMakeACubic) {
  EXPECT_NEAR(with_curves("{clip: cube}").step(30).curve("Lean"), 0.125, kExact);
  EXPECT_NEAR(with_curves("{clip: cube}").step(90).curve("Lean"), 3.375, kExact);
  EXPECT_NEAR(with_curves("{clip: kink}").step(30).curve("Lean"), 0.25, kExact);
  EXPECT_NEAR(with_curves("{clip: kink}").step(75).curve("Lean"), 0.75, kExact);
}

TEST(Smooth, StartsAtItsValueAndClosesTheGapAtItsRisingOrFallingSpeed) {
  Native run = with_curves(
      "{select: {by: p, cases: {false: {clip: two}, true: "
      "{blend2: {a: {clip: two}, b: {clip: ten}, amount: 'smooth(0.5 * x + 0.5, 6, 30)'}}}}}");
  EXPECT_EQ(run.step().clip_weight("ten"), 0.5);
  const double risen = 1 - 0.5 * std::pow(0.9, 4);
  EXPECT_NEAR(run.set("x", 1).step(4).clip_weight("ten"), risen, 1e-9);
  EXPECT_NEAR(run.set("x", -1).step(2).clip_weight("ten"), risen / 4, 1e-9);
  run.set("p", false).step(2).set("p", true).set("x", 0.5);
  EXPECT_EQ(run.step().clip_weight("ten"), 0.75);
}

}  // namespace
}  // namespace gaitkeeper::test
