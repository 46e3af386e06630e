#include "tests/graph/graphs.h"

namespace gaitkeeper::test {
namespace {

std::string armed(const std::string& root, const std::string& more = "linked: Rifle") {
  return R"(
parameters: {p: false, pitch: 0}
variables: {inits: 0, count: 100, swapped: false}
clips:
  bare: {length: 2}
  rifle: {length: 1}
  pistol: {length: 2, curves: {Lean: 10}}
  legs: {length: 9}
layers:
  idle: {clip: bare, blend_in: -1}
implementations:
  Weapon:
    abstract: true
    blend_in: 0.4
    variables: {count: 0, aim: 0, jumped: false}
    update: [count += 1, jumped = jumped or changed(count > 0) and count > 1]
    layers:
      idle: {clip: own, on_init: inits += 1}
      upper: {blend2: {a: {input_pose: body}, b: {clip: own}, amount: aim}}
  Rifle: {extends: Weapon, constants: {own: rifle}}
  Pistol: {extends: Weapon, constants: {own: pistol}}
  Limp: {layers: {idle: {clip: legs}}, blend_out: 0.1}
root: )" +
         root + '\n' + more;
}

const std::string kIdle = "{layer: idle}";
const std::string kUpper =
    "{layer: {name: upper, inputs: {body: {clip: legs}}, with: {aim: pitch}}}";

TEST(LinkedLayer, ALinkCutsToTheNewImplementationAndInertializes) {
  Native run(armed(kIdle));
  EXPECT_EQ(run.step(3).clip_weight("rifle"), 1);
  run.set("linked", "Pistol").step();
  ASSERT_EQ(run.frame().blends.size(), 1U);
  EXPECT_EQ(run.frame().blends[0].fade, 0.4);
  EXPECT_EQ(run.clip_weight("pistol"), 1);
  EXPECT_EQ(run.text("linked"), "Pistol");
  EXPECT_NEAR(run.step(11).curve("Lean"), 5, 1e-9);
  EXPECT_NEAR(run.clip_time("pistol"), 0.2, kExact);
}

TEST(LinkedLayer, LinkingNoneBringsTheGraphsOwnBackAndBelowZeroIsACut) {
  Native run(armed(kIdle, "linked: Pistol"));
  run.step(3).set("linked", "none").step();
  EXPECT_EQ(run.clip_weight("bare"), 1);
  EXPECT_EQ(run.curve("Lean"), 0);
  EXPECT_THAT(run.frame().blends, IsEmpty());
}

TEST(LinkedLayer, TheShorterOfBlendOutAndBlendInWins) {
  Native run(armed(kIdle, "linked: Limp"));
  EXPECT_NEAR(run.step(3).set("linked", "Pistol").step(3).curve("Lean"), 5, 1e-9);
}

TEST(LinkedLayer, OnlyTheOneAlreadyLinkedKeepsItsInstance) {
  Native run(armed(kIdle));
  run.step(5).set("linked", "Rifle").step();
  EXPECT_EQ(run.number("Rifle.count"), 6);
  EXPECT_EQ(run.number("inits"), 1);
  EXPECT_EQ(run.number("Pistol.count"), 0);
  run.set("linked", "Pistol").set("linked", "Rifle").step(2);
  EXPECT_EQ(run.number("Rifle.count"), 2);
  EXPECT_EQ(run.text("Rifle.jumped"), "false");
  EXPECT_EQ(run.number("inits"), 2);
  EXPECT_NEAR(run.clip_time("rifle"), 2 / 60.0, kExact);
  EXPECT_EQ(run.number("count"), 100);
}

TEST(LinkedLayer, ALinkReplacesOnlyTheLayersThatItImplements) {
  Native run(armed("{blend2: {amount: 0.5, a: " + kIdle + ", b: " + kUpper + "}}"));
  run.set("pitch", 1).step(5).set("linked", "Limp").step();
  EXPECT_EQ(run.clip_weight("legs"), 0.5);
  EXPECT_EQ(run.clip_weight("rifle"), 0.5);
  EXPECT_EQ(run.set("linked", "Rifle").step().number("Rifle.count"), 7);
}

TEST(LinkedLayer, AnInputPosePlaysOnThroughLinksAndValuesReachVariables) {
  Native run(armed(kUpper));
  run.set("pitch", 0.25).step(5).set("linked", "Pistol").step(5);
  EXPECT_EQ(run.clip_weight("pistol"), 0.25);
  EXPECT_EQ(run.clip_weight("legs"), 0.75);
  run.set("linked", "none").step(5);
  EXPECT_EQ(run.clip_weight("legs"), 1);
  EXPECT_NEAR(run.clip_time("legs"), 0.25, kExact);
}

TEST(LinkedLayer, AValueNeverReachesAVariableOfTheGraphsThatOnlySharesItsName) {
  Native run(
      armed("{layer: {name: upper, inputs: {body: {clip: legs}}, with: {count: 2 * count}}}"));
  EXPECT_EQ(run.step().number("Rifle.count"), 200);
  EXPECT_EQ(run.set("linked", "none").step(2).number("count"), 100);
}

TEST(LinkedLayer, ItsMachinesGoByItsNameAndLaterBasesWin) {
  Native run(R"(
clips: {a: {length: 1}, b: {length: 1}}
implementations:
  Base: {abstract: true, constants: {own: a}, layers: {x: {machine: {name: m, states: {A: {clip: own}}}}}}
  Fast: {abstract: true, extends: Base, constants: {own: b}}
  Loud: {abstract: true, extends: Base}
  Rifle: {extends: [Fast, Loud]}
linked: Rifle
root: {layer: x}
)");
  EXPECT_EQ(run.step().clip_weight("b"), 1);
  EXPECT_EQ(run.catalog().machines.at(0).name, "Rifle.m");
}

TEST(LinkedLayer, AStateResetsItsLayersInputPoseAndWaitsForItsClips) {
  Native run(armed("{machine: {duration: 0, states: {A: " + kIdle + ", B: " + kUpper +
                   "}, transitions: [{from: A, to: B, auto: true}, {from: B, to: A, when: p}]}}"));
  run.step(70).set("p", true).step().set("p", false).step(62);
  EXPECT_THAT(run.log("transition"),
              ElementsAre("60 transition A>B", "70 transition B>A", "130 transition A>B"));
  EXPECT_NEAR(run.clip_time("legs"), 3 / 60.0, kExact);
}

TEST(LinkedLayer, AStatementInUpdateLinksInThatTickAndOneInAHookInTheNext) {
  Native early(armed(kIdle, "linked: Rifle\nupdate: [{if: p, then: link(Pistol)}]"));
  EXPECT_EQ(early.step().set("p", true).step().clip_weight("pistol"), 1);
  Native late(armed("{layer: idle, on_update: [{if: p, then: link(Pistol)}]}",
                    "linked: Rifle\nupdate: swapped = changed(linked)"));
  EXPECT_EQ(late.step().set("p", true).step().clip_weight("rifle"), 1);
  EXPECT_EQ(late.step().clip_weight("pistol"), 1);
  EXPECT_EQ(late.text("swapped"), "true");
  EXPECT_EQ(late.step().text("swapped"), "false");
}

TEST(LinkedLayer, ALayerThatNothingCallsAndAPoseThatNothingReadsAreFindings) {
  const Native run(
      "clips: {a: {length: 1}}\nlayers: {x: {clip: a}, y: {clip: a}}\n"
      "root: {layer: {name: x, inputs: {pose: {clip: a}}}}");
  EXPECT_THAT(run.finding_codes(), ElementsAre("ignored-setting", "ignored-setting"));
}

}  // namespace
}  // namespace gaitkeeper::test
