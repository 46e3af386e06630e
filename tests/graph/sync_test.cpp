#include <cmath>

#include "tests/graph/graphs.h"

namespace gaitkeeper::test {
namespace {

std::string gaits_with(const std::string& root, const std::string& run_step = "0.125") {
  return R"(
parameters: {x: 0}
clips:
  walk: {length: 1, loop: true, notifies: [{name: step, at: 0.25}]}
  run: {length: 0.5, loop: true, notifies: [{name: step, at: )" +
         run_step + R"(}]}
  limp: {length: 1, loop: true, markers: [{name: l, at: 0.1}, {name: r, at: 0.4}]}
  jog: {length: 0.8, loop: true, markers: [{name: r, at: 0.2}, {name: l, at: 0.6}, {name: own, at: 0.7}]}
root: )" +
         root;
}

constexpr const char* kSyncedPair =
    "{blend2: {a: {clip: walk}, b: {clip: run}, amount: x, sync: true}}";

std::string group_of(const std::string& a, const std::string& b, const std::string& b_role) {
  return gaits_with("{blend2: {amount: x, a: {clip: " + a + ", sync_group: g}, b: {clip: " + b +
                    ", sync_group: {name: g, role: " + b_role + "}}}}");
}

TEST(PhaseSync, ThePhaseAdvancesByTheWeightedLength) {
  Native run(gaits_with(kSyncedPair));
  double phase = 0;
  for (int tick = 0; tick < 200; ++tick) {
    const double amount = 0.1 + 0.004 * tick;
    phase = std::fmod(phase + 1 / 60.0 / ((1 - amount) * 1 + amount * 0.5), 1);
    ASSERT_NEAR(run.set("x", amount).step().clip_time("walk"), phase, 1e-9);
    ASSERT_NEAR(run.clip_time("run"), phase * 0.5, 1e-9);
  }
}

TEST(PhaseSync, AClipThatGainsWeightJoinsInPhase) {
  Native run(gaits_with(kSyncedPair));
  EXPECT_NEAR(run.step(30).set("x", 1).step().clip_time("run"), 0.25 + 1 / 60.0, kExact);
}

TEST(PhaseSync, EveryChildNotifiesSubjectToTheThreshold) {
  Native run(gaits_with(kSyncedPair));
  EXPECT_THAT(run.set("x", 0.2).step(20).log(),
              ElementsAre("13 notify step", "13 notify_dropped step below_threshold"));
}

TEST(PhaseSync, NestedBlendsAndRatesShareOnePhase) {
  Native run(gaits_with(
      std::string("{time_scale: {scale: 2, input: {blend2: {amount: 0.5, sync: true, a: ") +
      kSyncedPair + ", b: {clip: jog, rate: 2}}}}}"));
  const double period = 0.25 * 1 + 0.25 * 0.5 + 0.5 * 0.4;
  EXPECT_NEAR(run.set("x", 0.5).step(6).clip_time("jog"), 0.8 * 0.2 / period, kExact);
}

TEST(PhaseSync, APlayerCannotRefuseToLoop) {
  EXPECT_THAT(native_error(gaits_with("{blend2: {a: {clip: walk, loop: false}, b: {clip: run}, "
                                      "amount: x, sync: true}}")),
              testing::HasSubstr("always loops"));
}

TEST(PhaseSync, FeetAtDifferentPhasesAreAFinding) {
  EXPECT_THAT(Native(gaits_with(kSyncedPair, "0.375")).finding_codes(),
              ElementsAre("phase-mismatch"));
  EXPECT_THAT(Native(gaits_with(kSyncedPair, "0.13")).finding_codes(), IsEmpty());
}

TEST(SyncGroup, FollowersTakeTheHeaviestsFractionAndDropTheirNotifies) {
  Native run(group_of("walk", "run", "can_be_leader"));
  EXPECT_NEAR(run.set("x", 0.45).step(18).clip_time("run"), 0.15, kExact);
  EXPECT_THAT(run.log(), ElementsAre("14 notify step", "14 notify_dropped step sync_follower"));
  EXPECT_NEAR(run.set("x", 0.55).step(6).clip_time("walk"), 0.5, kExact);
}

TEST(SyncGroup, RolesOutrankWeights) {
  const auto walk_time = [](const std::string& role, double amount) {
    return Native(group_of("walk", "run", role)).set("x", amount).step(6).clip_time("walk");
  };
  EXPECT_NEAR(walk_time("always_leader", 0.1), 0.2, kExact);
  EXPECT_NEAR(walk_time("always_follower", 0.9), 0.1, kExact);
}

TEST(SyncGroup, FollowersTakeTheLeadersPlaceBetweenSharedMarkers) {
  Native run(group_of("limp", "jog", "always_follower"));
  // Half way from l to r; then half way from r to l; then a lap later.
  EXPECT_NEAR(run.set("x", 0.5).step(14).step().clip_time("limp"), 0.25, kExact);
  EXPECT_NEAR(std::fmod(run.clip_time("jog") + 0.1, 0.8), 0.1, 1e-9);
  EXPECT_NEAR(run.step(30).clip_time("jog"), 0.4, 1e-9);
  EXPECT_NEAR(run.step(60).clip_time("jog"), 0.4, 1e-9);
}

TEST(SyncGroup, InALongStepAFollowerPassesAsManyMarkersAsItsLeader) {
  for (const int ticks : {36, 66, 150}) {
    for (const double rate : {1, -1}) {
      Native run(R"(
parameters: {pace: 1}
clips:
  short: {length: 1, loop: true, markers: [{name: l, at: 0.05}, {name: r, at: 0.55}]}
  long:
    length: 2
    loop: true
    markers: [{name: l, at: 0.05}, {name: r, at: 0.55}, {name: l, at: 1.05}, {name: r, at: 1.55}]
    notifies: [{name: n, at: 0.3, on_follower: true}, {name: n, at: 0.8, on_follower: true},
               {name: n, at: 1.3, on_follower: true}, {name: n, at: 1.8, on_follower: true}]
root:
  blend2:
    amount: 0.45
    a: {clip: short, rate: pace, sync_group: g}
    b: {clip: long, sync_group: g}
)");
      const double before = run.set("pace", rate).step(6).clip_time("long");
      const double seconds = ticks / 60.0;
      EXPECT_NEAR(run.hitch(ticks).clip_time("long"), std::fmod(before + rate * seconds + 4, 2),
                  1e-6);
      // The first notify is 0.2 s ahead of 0.1, or 0.1 s behind 0.9; the rest are 0.5 s apart.
      const double first = rate > 0 ? 0.2 : 0.1;
      EXPECT_EQ(run.log("notify").size(), std::floor((seconds - first) / 0.5 + 1e-6) + 1) << ticks;
    }
  }
}

std::string handing_over(const std::string& role, const std::string& blend) {
  return gaits_with(
      "{machine: {states: {W: {clip: walk, sync_group: g}, R: {clip: run, sync_group: "
      "{name: g, role: " +
      role + "}}}, transitions: [{from: W, to: R, when: x > 0, blend: " + blend + "}]}}");
}

TEST(SyncGroup, ATransitionRolePlaysAloneUntilItHasBlendedIn) {
  const auto run_time = [](const std::string& role) {
    return Native(handing_over(role, "crossfade")).step(30).set("x", 1).step(3).clip_time("run");
  };
  EXPECT_NEAR(run_time("can_be_leader"), 0.275, kExact);
  EXPECT_NEAR(run_time("transition_follower"), 0.05, kExact);
}

TEST(SyncGroup, ALeaderThatJoinsInertiallyResumesTheGroupsPlace) {
  Native run(handing_over("can_be_leader", "inertial"));
  EXPECT_NEAR(run.step(30).set("x", 1).step().clip_time("run"), 0.25 + 1 / 60.0, kExact);
}

}  // namespace
}  // namespace gaitkeeper::test
