#include <cmath>

#include "tests/graph/graphs.h"

namespace gaitkeeper::test {
namespace {

constexpr const char* kSpaceClips = R"(
parameters: {x: 0, y: 0, t: 0}
clips:
  walk: {length: 1, loop: true, notifies: [{name: step, at: 0.25}]}
  run: {length: 0.5, loop: true, notifies: [{name: step, at: 0.125}]}
  limp: {length: 1, loop: true, markers: [{name: l, at: 0.1}, {name: r, at: 0.4}]}
  jog: {length: 0.8, loop: true, markers: [{name: r, at: 0.2}, {name: l, at: 0.6}]}
root: )";

std::string line_of(const std::string& settings, const std::string& first = "walk",
                    const std::string& second = "run") {
  return "{blend_space_1d: {x: x, points: [{at: 0, clip: " + first + "}, {at: 1, clip: " + second +
         "}], " + settings + "}}";
}

Native space(const std::string& root, double rate = 20) {
  return Native(kSpaceClips + root + "\nsemantics: unreal\n", rate);
}

TEST(SpaceGrid, ACellIsBilinearAsRecorded) {
  Native run = space(R"({blend_space_2d: {x: x, y: y, grid: {x: [0, 1, 1], y: [0, 1, 1]}, points: [
    {at: [1, 0], clip: walk}, {at: [0, 0], clip: limp}, {at: [1, 1], clip: run}, {at: [0, 1], clip: jog}]}})");
  run.set("x", 0.98058277).set("y", 0.05857114).step();
  EXPECT_NEAR(run.clip_weight("walk"), 0.92314893, 1e-6);
  EXPECT_NEAR(run.clip_weight("limp"), 0.01827994, 1e-6);
  EXPECT_NEAR(run.clip_weight("run"), 0.05743385, 1e-6);
  EXPECT_NEAR(run.clip_weight("jog"), 0.00113729, 1e-6);
  EXPECT_EQ(run.set("x", 7).set("y", -7).step().clip_weight("walk"), 1);
}

TEST(SpaceGrid, APointWithoutASampleHoldsTheWeightsThere) {
  Native run = space(
      "{blend_space_1d: {x: x, grid: {x: [0, 0.9, 3]}, points: [{at: 0, clip: walk}, "
      "{at: 0.3, clip: run}, {at: 0.75, clip: jog}]}}");
  EXPECT_EQ(run.set("x", 0.3).step().frame().clips.size(), 1U);
  // Halfway between 2/3 at 0.6 and 1 at 0.9.
  EXPECT_NEAR(run.set("x", 0.75).step().clip_weight("jog"), 5.0 / 6, kExact);
}

TEST(SpaceSmoothing, CubicHasTheRecordedValues) {
  Native run = space(line_of("smoothing: {x: {time: 0.5848035, type: cubic}}"), 30);
  EXPECT_EQ(run.set("x", 0.2).step().clip_weight("run"), 0.2);
  run.step(29).set("x", 1);
  for (const double weight : {0.25854376, 0.31707665, 0.37553361, 0.43378463}) {
    EXPECT_NEAR(run.step().clip_weight("run"), weight, 1e-6);
  }
  EXPECT_LT(run.step(13).clip_weight("run"), 1);
  EXPECT_EQ(run.step().clip_weight("run"), 1);
}

TEST(SpaceSmoothing, EachTypeFollowsItsClosedForm) {
  const auto after_a_tenth = [](const std::string& settings) {
    Native run = space(line_of("smoothing: {x: {time: 0.2, " + settings + "}}"));
    return run.step(10).set("x", 1).step(2).clip_weight("run");
  };
  EXPECT_NEAR(after_a_tenth("type: averaged"), 0.5, kExact);
  EXPECT_NEAR(after_a_tenth("type: linear"), 1.75 / 2.5, kExact);
  EXPECT_NEAR(after_a_tenth("type: exponential"), 1 - std::exp(-0.5), kExact);
  EXPECT_NEAR(after_a_tenth("type: exponential, max_speed: 1"), 0.1, kExact);
  // The spring's frequency is 2 / time, so ωt is 1.
  EXPECT_NEAR(after_a_tenth("type: spring"), 1 - 2 * std::exp(-1), kExact);
  EXPECT_NEAR(after_a_tenth("damping: 0.6"),
              1 - std::exp(-0.6) * (std::cos(0.8) + 0.75 * std::sin(0.8)), kExact);
  EXPECT_NEAR(after_a_tenth("damping: 1.25"), 1 - (4 * std::exp(-0.5) - std::exp(-2)) / 3, kExact);
}

TEST(SpaceSmoothing, AResetForgetsTheHistory) {
  Native run = space("{machine: {duration: 0, states: {A: " +
                     line_of("smoothing: {x: {time: 1, type: linear}}, weight_speed: 1") +
                     ", B: {clip: jog}}, transitions: [{from: A, to: B, when: t == 1}, {from: B, "
                     "to: A, when: t == 0}]}}");
  EXPECT_EQ(run.step(3).set("t", 1).step().set("t", 0).set("x", 1).step().clip_weight("run"), 1);
}

TEST(SpaceSmoothing, ThePlayRateMayMakeUpForTheLag) {
  Native run = space(line_of("smoothing: {x: {time: 0.1, type: averaged}}, scale_rate: x"));
  EXPECT_NEAR(run.set("x", 0.2).step().set("x", 0.6).step().clip_time("walk"),
              0.05 + 0.05 * 0.6 / 0.4, kExact);
}

TEST(SpaceWeights, AWeightSpeedLimitsTheirChange) {
  Native run = space(line_of("weight_speed: 2"));
  EXPECT_NEAR(run.step().set("x", 1).step(3).clip_weight("run"), 0.3, kExact);
  EXPECT_EQ(run.step(7).frame().clips.size(), 1U);
}

TEST(SpaceNotifies, TheModeSaysWhichSamplesFire) {
  const auto one_stride = [](const std::string& settings, double x) {
    return space(line_of("sync: true" + settings)).set("x", x).step(6).log();
  };
  const std::string lighter = "3 notify_dropped step lighter_sample";
  EXPECT_THAT(one_stride("", 0.7), ElementsAre(lighter, "3 notify step"));
  EXPECT_THAT(one_stride("", 0.5), ElementsAre("3 notify step", lighter));
  EXPECT_THAT(one_stride(", notifies: all", 0.7), ElementsAre("3 notify step", "3 notify step"));
  EXPECT_THAT(one_stride(", notifies: none", 0.7), IsEmpty());
  EXPECT_TRUE(space(line_of("notifies: none")).catalog().players[0].silent);
}

TEST(SpaceCycle, ItsPaceAveragesLengthsOrSpeeds) {
  const auto after_a_tick = [](const std::string& settings, const std::string& second) {
    return space(line_of(settings, "walk", second)).set("x", 0.5).step().clip_time("walk");
  };
  EXPECT_NEAR(after_a_tick("cycle: lengths", "run"), 0.05 / 0.75, kExact);
  EXPECT_NEAR(after_a_tick("cycle: speeds", "run"), 0.05 * 1.5, kExact);
  EXPECT_NEAR(after_a_tick("cycle: speeds", "run, rate: 2"), 0.05 * 2.5, kExact);
  EXPECT_NEAR(after_a_tick("start: 0.5, rate: 3", "run"), 0.5 + 0.15 / 0.75, kExact);
}

TEST(SpaceCycle, WithoutLoopItStopsAtTheEnd) {
  EXPECT_EQ(space(line_of("loop: false")).step(30).clip_time("walk"), 1);
}

TEST(SpaceCycle, ItRunsOnAtWeightZero) {
  Native run = space("{one_shot: {fire: t == 1, abort: t == 2, shot: {clip: limp}, base: " +
                     line_of("sync: true") + "}}");
  EXPECT_NEAR(run.set("t", 1).step(4).set("t", 2).step().clip_time("walk"), 0.25, kExact);
}

TEST(SpaceMarkers, TheHeaviestSampleLeadsAndHandsOverInStep) {
  Native run = space(line_of("sync: true", "limp", "jog"));
  EXPECT_THAT(run.finding_codes(), IsEmpty());
  // Halfway from l to r, which in the jog runs from 0.6 across the seam to 0.2.
  run.set("x", 0.2).step(5);
  EXPECT_NEAR(run.clip_time("limp"), 0.25, kExact);
  EXPECT_NEAR(std::fmod(run.clip_time("jog") + 0.4, 0.8), 0.4, 1e-9);
  run.set("x", 0.8).step(2);
  EXPECT_NEAR(run.clip_time("jog"), 0.1, 1e-9);
  EXPECT_NEAR(run.clip_time("limp"), 0.1 + 0.75 * 0.3, 1e-9);
}

TEST(SpaceMarkers, TheyAreIgnoredWhenTurnedOff) {
  Native run = space(line_of("markers: false", "limp", "jog"));
  EXPECT_NEAR(run.set("x", 0.2).step(5).clip_time("jog"), 0.8 * 0.25 / 0.96, kExact);
  EXPECT_THAT(run.finding_codes(), ElementsAre("phase-mismatch"));
}

Native beside(const std::string& clip, const std::string& line) {
  return space("{blend2: {amount: y, a: {clip: " + clip + ", sync_group: g}, b: " + line + "}}");
}

TEST(SpaceInGroup, ItLeadsByItsWholeWeight) {
  // Each sample weighs 0.3, less than the other member's 0.4.
  Native run = beside("jog", line_of("sync_group: g"));
  EXPECT_NEAR(run.set("x", 0.5).set("y", 0.6).step(3).clip_time("jog"), 0.8 * 0.15 / 0.75, kExact);
}

TEST(SpaceInGroup, AsAFollowerItFiresNothingAndThenLeadsFromThere) {
  Native run = beside("jog", line_of("sync_group: g"));
  run.set("x", 0.5).set("y", 0.4).step(6);
  EXPECT_NEAR(run.clip_time("walk"), 0.375, kExact);
  EXPECT_NEAR(run.clip_time("run"), 0.1875, kExact);
  EXPECT_THAT(run.log(), ElementsAre("3 notify_dropped step sync_follower",
                                     "3 notify_dropped step sync_follower"));
  EXPECT_NEAR(run.set("y", 1).step().clip_time("walk"), 0.375 + 0.05 / 0.75, kExact);
}

TEST(SpaceInGroup, ItFollowsTheLeadersMarkers) {
  Native run =
      beside("limp", line_of("sync_group: {name: g, role: always_follower}", "jog", "walk"));
  run.set("x", 0.5).set("y", 0.9).step(15);
  // Halfway from r to l; the sample without markers takes the same share of its length.
  EXPECT_NEAR(run.clip_time("jog"), 0.4, 1e-9);
  EXPECT_NEAR(run.clip_time("walk"), 0.5, 1e-9);
}

TEST(SpaceInGroup, ItResumesTheGroupsPlaceAfterAnInertialBlend) {
  Native run =
      space("{machine: {states: {A: {clip: jog, sync_group: g}, B: " + line_of("sync_group: g") +
            "}, transitions: [{from: A, to: B, when: t == 1, blend: inertial}]}}");
  EXPECT_NEAR(run.step(8).set("t", 1).step().clip_time("walk"), 0.55, kExact);
}

TEST(SpaceAtATime, ItNotifiesOnlyWithoutTeleport) {
  const auto scrubbed = [](const std::string& settings) {
    Native run = space(line_of("time: t" + settings));
    run.set("x", 0.25).set("t", 0.1).step().set("t", 0.4).step();
    EXPECT_NEAR(run.clip_time("walk"), 0.4, kExact);
    EXPECT_NEAR(run.clip_time("run"), 0.2, kExact);
    return run.log("notify ");
  };
  EXPECT_THAT(scrubbed(""), IsEmpty());
  EXPECT_THAT(scrubbed(", teleport: false"), ElementsAre("1 notify step"));
  EXPECT_THAT(scrubbed(", sync_group: g"), ElementsAre("1 notify step"));
}

TEST(BadSpace, EachMistakeHasAPositionAndACause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {line_of("grid: {x: [1, 1, 2]}"), "needs a range"},
      {line_of("grid: {x: [0, 1, 0]}"), "0"},
      {line_of("grid: {x: [0, 1, 1], y: [0, 1, 1]}"), "unknown key 'y'"},
      {line_of("smoothing: {x: {time: 11}}"), "too long"},
      {line_of("smoothing: {x: {time: 1, type: cubic, damping: 1}}"), "`damping` has no effect"},
      {line_of("scale_rate: x"), "without `smoothing`"},
      {line_of("notifies: heavyest"), "Did you mean 'heaviest'?"},
      {line_of("sync: false, sync_group: g"), "with `sync: false`"},
      {line_of("teleport: false"), "without `time`"},
      {line_of("time: t, rate: 2"), "at an explicit `time`"},
      {line_of("start: 2"), "outside the blend space's cycle"},
      {line_of("loop: false", "walk, loop: true"), "does not loop"},
      {"{blend2: {sync: true, amount: x, a: {clip: jog}, b: " + line_of("start: 0") + "}}",
       "that blend's phase"}};
  for (const auto& [root, message] : cases) {
    EXPECT_THAT(native_error(kSpaceClips + root),
                ::testing::AllOf(::testing::StartsWith("test.graph.yaml:8:"), HasSubstr(message)))
        << root;
  }
}

}  // namespace
}  // namespace gaitkeeper::test
