#include "tests/graph/graphs.h"

namespace gaitkeeper::test {
namespace {

TEST(Crossfade, AFifthOfASecondTakesExactlyTwelveTicks) {
  Native run(machine_with("{from: A, to: B, when: p}"));
  run.step(3).set("p", true);
  for (int tick = 1; tick <= 12; ++tick) {
    EXPECT_NEAR(run.step().weight("B"), tick / 12.0, kExact);
    EXPECT_EQ(run.frame().depth(), tick < 12 ? 1 : 0);
    EXPECT_NEAR(run.clip_time("b"), tick / 60.0, kExact);
  }
  EXPECT_EQ(run.frame().clips.size(), 1U);
}

TEST(Crossfade, AChainHasTheWeightsOfTheWorkedExample) {
  Native run(machine_with("{from: A, to: B, when: go == 1}, {from: B, to: C, when: go == 2}",
                          "semantics: unreal\nduration: 0.21"));
  const auto expect_weights = [&](double a, double b, double c) {
    EXPECT_NEAR(run.weight("A"), a, 5e-6);
    EXPECT_NEAR(run.weight("B"), b, 5e-6);
    EXPECT_NEAR(run.weight("C"), c, 5e-6);
  };
  run.step().set("go", 1).step();
  expect_weights(0.98210, 0.01790, 0);
  run.step(5).set("go", 2).step();
  expect_weights(0.40955, 0.57256, 0.01790);
  run.step(5);
  expect_weights(0.00353, 0.53216, 0.46431);
  run.step();
  expect_weights(0, 0.41701, 0.58299);
  run.step(6);
  expect_weights(0, 0, 1);
}

TEST(Crossfade, AReturnIsShorterAndKeepsPlayingAsInTheWorkedExample) {
  Native run(machine_with("{from: A, to: B, when: p}, {from: B, to: A, when: not p}",
                          "semantics: unreal\nduration: 0.21"));
  EXPECT_NEAR(run.step().set("p", true).step(3).weight("A"), 0.85693, 5e-6);
  EXPECT_NEAR(run.set("p", false).explain().machines[0].stack[1].duration, 0.04230, 5e-6);
  EXPECT_NEAR(run.weight("A"), 0.84350, 5e-6);
  EXPECT_NEAR(run.step().weight("A"), 0.95979, 5e-6);
  EXPECT_EQ(run.step().weight("A"), 1);
  EXPECT_NEAR(run.clip_time("a"), 7 / 60.0, kExact);
}

TEST(Crossfade, AStandardReturnTakesItsFullTime) {
  Native run(machine_with("{from: A, to: B, when: p}, {from: B, to: A, when: not p}"));
  run.set("p", true).step(3).set("p", false).step(11);
  EXPECT_NEAR(run.weight("B"), 1 / 12.0, kExact);
  EXPECT_EQ(run.step().weight("A"), 1);
}

TEST(Crossfade, AStateRestartsWithoutWeightOrWhenItAlwaysResets) {
  Native run(machine_with("{from: any, to: D, when: p}, {from: D, to: A, when: not p}"));
  run.step(5).set("p", true).step(20).set("p", false).step(2);
  EXPECT_NEAR(run.clip_time("a"), 2 / 60.0, kExact);
  EXPECT_NEAR(run.set("p", true).step().clip_time("d"), 1 / 60.0, kExact);
}

TEST(Crossfade, ACutInMidFadeLeavesOnlyItsTarget) {
  Native run(machine_with("{from: A, to: B}, {from: B, to: C, when: p, duration: 0}"));
  run.step(4).set("p", true).step();
  EXPECT_EQ(run.weight("C"), 1);
  EXPECT_EQ(run.frame().depth(), 0);
  EXPECT_EQ(run.frame().clips.size(), 1U);
}

TEST(Crossfade, ADurationMayBeAnExpressionAndACurveMayBeKeys) {
  Native run(
      machine_with("{from: A, to: B, duration: pace / 6, curve: [[2, 0], [3, 0.8], [4, 1]]}"));
  EXPECT_NEAR(run.step(5).weight("B"), 0.8, kExact);
  EXPECT_EQ(run.step(5).weight("B"), 1);
}

TEST(Crossfade, AHitchMovesFadesAndClipsOnByItsWholeLength) {
  Native run(machine_with("{from: A, to: B}"));
  run.step().hitch(5);
  EXPECT_EQ(run.frame().tick, 5);
  EXPECT_NEAR(run.weight("B"), 0.5, kExact);
  EXPECT_NEAR(run.clip_time("b"), 0.1, kExact);
}

TEST(Crossfade, AStackDeeperThanAllowedFailsTheRun) {
  Native run(machine_with("{from: A, to: B}, {from: B, to: A}", "duration: 10"));
  EXPECT_EQ(run.step(64).frame().depth(), 64);
  EXPECT_THROW(run.step(), sim::RunFailure);
}

TEST(Crossfade, EventsComeInTheDocumentedOrder) {
  Native run(machine_with("{from: A, to: B, when: p}, {from: B, to: C, when: q, duration: 0.05}"));
  run.step().set("p", true).step().set("q", true).step(20);
  EXPECT_THAT(run.log(),
              ElementsAre("0 state_entered A", "1 transition A>B", "1 state_left A",
                          "1 state_entered B", "1 blend_start A>B", "2 transition B>C",
                          "2 blend_interrupt A>B", "2 state_left B", "2 state_entered C",
                          "2 blend_start B>C", "4 blend_end B>C", "4 state_fully_blended C"));
}

TEST(Crossfade, UnrealSkipsTheBlendOfItsFirstUpdate) {
  Native run(machine_with("{from: A, to: B}", "semantics: unreal"));
  EXPECT_EQ(run.step().weight("B"), 1);
  EXPECT_THAT(run.log(), ElementsAre("0 state_entered A", "0 transition A>B", "0 state_left A",
                                     "0 state_entered B"));
}

TEST(NestedMachine, RunsOnlyWithItsStateAndStartsAgainOnReentry) {
  Native run(R"(
parameters: {inside: false}
clips: {a: {length: 1}, b: {length: 1}, c: {length: 1}}
root:
  machine:
    states:
      Out: {clip: a}
      In:
        machine:
          states: {First: {clip: b}, Second: {clip: c}}
          transitions: [{from: First, to: Second, when: state_time >= 0.05, duration: 0.1}]
    transitions: [{from: Out, to: In, when: inside}, {from: In, to: Out, when: not inside}]
)");
  EXPECT_EQ(run.catalog().machines[1].name, "In");
  EXPECT_EQ(run.step().state(1), "");
  run.set("inside", true).step(6);
  EXPECT_NEAR(run.weight("Second", 1), 0.5, kExact);
  EXPECT_NEAR(run.clip_weight("c"), 0.25, kExact);
  EXPECT_EQ(run.set("inside", false).step(12).state(1), "");
  EXPECT_EQ(run.set("inside", true).step().state(1), "First");
}

TEST(NestedMachine, ReinitialisesAfterAMissedTickUnlessToldNotTo) {
  for (const bool reinitialize : {true, false}) {
    Native run(std::string("reinitialize: ") + (reinitialize ? "true" : "false") + R"(
parameters: {amount: 0}
clips: {a: {length: 1}}
root:
  blend2:
    amount: amount
    b: {clip: a}
    a: {machine: {states: {A: {clip: a}, B: {clip: a}}, transitions: [{from: A, to: B, when: tick == 1}]}}
)");
    run.step(2).set("amount", 1).step().set("amount", 0).step();
    EXPECT_EQ(run.state(), reinitialize ? "A" : "B");
  }
}

}  // namespace
}  // namespace gaitkeeper::test
