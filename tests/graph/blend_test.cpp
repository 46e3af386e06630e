#include "tests/graph/graphs.h"

namespace gaitkeeper::test {
namespace {

std::string tree_of(const std::string& root) {
  return R"(
parameters: {x: 0, y: 0, flag: false, halt: false, cut: false, weapon: none}
variables: {updates: 0, seen: 0}
clips:
  a: {length: 1, loop: true, curves: {Lean: 10}}
  b: {length: 0.5, loop: true, curves: {Lean: [[0, 0], [0.5, 60]]}}
  c: {length: 2, loop: true}
  d: {length: 0.5}
root: )" +
         root;
}

TEST(Blend, TwoClampsItsAmountAndMixesCurves) {
  Native run(tree_of("{blend2: {a: {clip: a}, b: {clip: b}, amount: x}}"));
  EXPECT_EQ(run.set("x", 0.25).step(6).clip_weight("b"), 0.25);
  EXPECT_NEAR(run.curve("Lean"), 0.75 * 10 + 0.25 * 12, kExact);
  EXPECT_EQ(run.set("x", 7).step().clip_weight("b"), 1);
  EXPECT_EQ(run.frame().clips.size(), 1U);
}

TEST(Blend, AnUnsyncedClockStandsStillWithoutWeight) {
  Native run(tree_of("{blend2: {a: {clip: a}, b: {clip: b}, amount: x}}"));
  run.step(6).set("x", 1).step(10).set("x", 0.5).step();
  EXPECT_NEAR(run.clip_time("a"), 7 / 60.0, kExact);
  EXPECT_NEAR(run.clip_time("b"), 11 / 60.0, kExact);
}

TEST(Blend, ThreeGoesFromTheMiddleToEitherSide) {
  Native run(tree_of("{blend3: {a: {clip: a}, b: {clip: b}, c: {clip: c}, amount: x}}"));
  EXPECT_EQ(run.set("x", -0.25).step().clip_weight("a"), 0.25);
  EXPECT_EQ(run.clip_weight("b"), 0.75);
  EXPECT_EQ(run.set("x", 0.5).step().clip_weight("c"), 0.5);
  EXPECT_EQ(run.clip_weight("a"), 0);
}

TEST(Blend, SpacesGiveLinearAndBarycentricWeights) {
  Native line(
      tree_of("{blend_space_1d: {x: x, points: [{at: 600, clip: c}, {at: 0, clip: a}, "
              "{at: 200, clip: b}]}}"));
  EXPECT_NEAR(line.set("x", 300).step().clip_weight("c"), 0.25, kExact);
  EXPECT_EQ(line.set("x", -5).step().clip_weight("a"), 1);
  Native plane(
      tree_of("{blend_space_2d: {x: x, y: y, points: [{at: [0, 0], clip: a}, "
              "{at: [1, 0], clip: b}, {at: [0, 1], clip: c}]}}"));
  plane.set("x", 0.2).set("y", 0.3).step();
  EXPECT_NEAR(plane.clip_weight("a"), 0.5, kExact);
  EXPECT_NEAR(plane.clip_weight("b"), 0.2, kExact);
  EXPECT_NEAR(plane.set("x", 1).set("y", 0.5).step().clip_weight("b"), 0.75, kExact);
}

TEST(Blend, AddKeepsItsBaseWhole) {
  Native run(tree_of("{add: {base: {clip: a}, additive: {clip: b}, amount: 0.5}}"));
  EXPECT_NEAR(run.step(6).curve("Lean"), 10 + 0.5 * 12, kExact);
  EXPECT_EQ(run.clip_weight("a"), 1);
}

TEST(Blend, TimeScalesMultiply) {
  Native run(tree_of("{time_scale: {scale: 3, input: {clip: c, rate: 0.5, start: 0.2}}}"));
  EXPECT_NEAR(run.step(20).clip_time("c"), 0.7, kExact);
}

TEST(Blend, EqualProposalsAreOneActiveClip) {
  Native run(tree_of("{blend2: {a: {clip: a}, b: {clip: a, rate: 1 + x}, amount: 0.5}}"));
  EXPECT_THAT(run.step(6).frame().clips, ElementsAre(sim::ClipFrame{0, 0.1, 1, 1}));
  EXPECT_EQ(run.set("x", 1).step().frame().clips.size(), 2U);
}

TEST(Sharing, AUsedNodeRunsOnceAtTheSumOfItsWeights) {
  const auto tree_with = [](const std::string& how) {
    return tree_of("{blend2: {amount: 0.5, a: {" + how + ": one}, b: {blend2: {amount: 0.5, a: {" +
                   how +
                   ": one}, b: {clip: b}}}}}\n"
                   "nodes: {one: {clip: a, on_update: [updates += 1, seen = self.weight]}}");
  };
  Native shared(tree_with("use"));
  EXPECT_EQ(shared.step(6).number("updates"), 6);
  EXPECT_EQ(shared.number("seen"), 0.75);
  EXPECT_NEAR(shared.clip_time("a"), 0.1, kExact);
  EXPECT_NEAR(shared.curve("Lean"), 0.75 * 10 + 0.25 * 12, kExact);
  EXPECT_EQ(Native(tree_with("copy")).step(6).number("updates"), 12);
}

TEST(Sharing, ALadderOfSharedNodesCostsItsLengthAndNotItsPaths) {
  std::string nodes = "\nnodes:\n  n0: {clip: a, on_update: updates += 1}\n";
  for (int i = 1; i <= 60; ++i) {
    const std::string below = "{use: n" + std::to_string(i - 1) + "}";
    nodes.append("  n").append(std::to_string(i)).append(": {blend2: {amount: 0.5, a: ");
    nodes.append(below).append(", b: ").append(below).append("}}\n");
  }
  Native run(tree_of("{use: n60}" + nodes));
  EXPECT_EQ(run.step().number("updates"), 1);
  EXPECT_NEAR(run.curve("Lean"), 10, kExact);
}

TEST(Sharing, CopiesOfAMachineGetNamesOfTheirOwn) {
  Native run(
      tree_of("{blend2: {amount: 0.5, a: {copy: m}, b: {copy: m}}}\n"
              "nodes: {m: {machine: {name: arm, states: {A: {clip: a}}}}}"));
  EXPECT_EQ(run.catalog().machines[0].name, "arm");
  EXPECT_EQ(run.catalog().machines[1].name, "arm_2");
}

Native one_shot() {
  return Native(
      tree_of("{one_shot: {base: {clip: a}, shot: {clip: d}, fire: flag, stop: halt, "
              "abort: cut, fade_in: 0.1, fade_out: 0.2}}"));
}

TEST(OneShot, FadesInAndThenOutAsItsClipEnds) {
  Native run = one_shot();
  EXPECT_NEAR(run.step().set("flag", true).step(3).clip_weight("d"), 0.5, kExact);
  EXPECT_EQ(run.step(15).clip_weight("d"), 1);
  EXPECT_NEAR(run.step(6).clip_weight("d"), 0.5, kExact);
  EXPECT_EQ(run.step(6).clip_weight("d"), 0);
  EXPECT_EQ(run.step(9).clip_weight("d"), 0) << "a flag that stays true fires once";
  EXPECT_NEAR(run.clip_time("a"), 40 / 60.0, kExact);
}

TEST(OneShot, StopsSoftlyAbortsAtOnceAndRestartsFromItsWeight) {
  Native run = one_shot();
  run.set("flag", true).step(6).set("flag", false).set("halt", true).step(6);
  EXPECT_NEAR(run.clip_weight("d"), 0.5, kExact);
  run.set("halt", false).set("flag", true).step(3);
  EXPECT_NEAR(run.clip_weight("d"), 0.75, kExact);
  EXPECT_NEAR(run.clip_time("d"), 0.05, kExact);
  EXPECT_EQ(run.set("cut", true).step().clip_weight("d"), 0);
}

TEST(OneShot, ItsFadesMayBeExpressionsAndCasesMayBeNumbered) {
  Native hero(R"(
parameters: {slow: 2}
clips: {a: {length: 9}, b: {length: 9}, c: {length: 1}}
root:
  one_shot:
    base: {select: {by: slow - 1, cases: {0: {clip: a}, 1: {clip: b}}}}
    shot: {clip: c}
    fire: true
    fade_in: slow / 10
    fade_out: slow / 4
)");
  EXPECT_NEAR(hero.step(3).clip_weight("b"), 0.75, kExact);
  EXPECT_NEAR(hero.step(42).clip_weight("c"), 0.5, kExact);
}

TEST(Select, ChoosesByFlagStringOrNumber) {
  Native flag(
      tree_of("{select: {by: flag, duration: 0.1, cases: {true: {clip: b}, false: {clip: a}}}}"));
  EXPECT_EQ(flag.step().clip_weight("a"), 1);
  EXPECT_NEAR(flag.set("flag", true).step(3).clip_weight("b"), 0.5, kExact);
  Native name(tree_of("{select: {by: weapon, cases: {bow: {clip: b}, default: {clip: a}}}}"));
  EXPECT_EQ(name.set("weapon", "bow").step().clip_weight("b"), 1);
  EXPECT_EQ(name.set("weapon", "axe").step().clip_weight("a"), 1);
  Native number(tree_of("{select: {by: x, cases: [{clip: a}, {clip: b}, {clip: c}]}}"));
  EXPECT_EQ(number.set("x", 1.9).step().clip_weight("b"), 1);
  EXPECT_EQ(number.set("x", 1e300).step().clip_weight("c"), 1);
}

TEST(Hooks, RunParentsFirstAndOnlyWhenTheyShould) {
  Native run(R"(
parameters: {away: false}
variables: {order: 0, inits: 0, arrivals: 0, fading: 0}
clips: {a: {length: 1}}
nodes: {player: {clip: a, on_init: order = order * 10 + 4}}
root:
  machine:
    states:
      Here:
        copy: player
        on_init: [inits += 1, order = order * 10 + 1]
        on_relevant: [arrivals += 1, {if: tick == 0, then: order = order * 10 + 2}]
        on_update:
          - {if: tick == 0, then: order = order * 10 + 3}
          - {if: blending_out, then: fading += 1}
      Away: {clip: a}
    transitions: [{from: Here, to: Away, when: away}, {from: Away, to: Here, when: not away}]
)");
  EXPECT_EQ(run.step().number("order"), 1234);
  EXPECT_EQ(run.set("away", true).step(3).set("away", false).step(20).number("arrivals"), 1);
  EXPECT_EQ(run.number("fading"), 3);
  EXPECT_EQ(run.set("away", true).step(20).set("away", false).step().number("arrivals"), 2);
  EXPECT_EQ(run.number("inits"), 1);
}

TEST(Hooks, MatchDistanceAdvanceByItAndMatchARate) {
  const auto with = [](const std::string& node) {
    return Native(
        "clips: {a: {length: 1, root_distance: 300, curves: {D: [[0, -100], [1, 200]]}}}\n"
        "root: " +
        node);
  };
  EXPECT_NEAR(with("{evaluate: {clip: a}, on_update: 'match(D, 40)'}").step().clip_time("a"), 0.2,
              kExact);
  EXPECT_NEAR(
      with("{evaluate: {clip: a}, on_update: 'advance(D, 10, 0.5, 5)'}").step(3).clip_time("a"),
      0.1, 1e-9);
  EXPECT_NEAR(with("{clip: a, on_update: 'match_rate(330, 0.8, 1.2)'}").step(30).clip_time("a"),
              0.55, kExact);
  EXPECT_NEAR(with("{clip: a, on_update: 'match_rate(900, 0.8, 1.2)'}").step(30).clip_time("a"),
              0.6, kExact);
}

}  // namespace
}  // namespace gaitkeeper::test
