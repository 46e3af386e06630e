#include "tests/graph/graphs.h"

namespace gaitkeeper::test {
namespace {

/// A fade of a second from state A to state B, which both read the cached node `legs`.
std::string two_readers(const std::string& legs, const std::string& more = "") {
  return R"(
parameters: {p: false, q: false}
variables: {updates: 0, seen: 0, in_a: false, in_b: false}
clips:
  walk: {length: 4, notifies: [{name: step, at: 0.5, threshold: 0.6}, {name: dust, at: 0.1, until: 3}]}
  run: {length: 4, curves: {Lean: 10}}
  other: {length: 4}
nodes:
  legs: )" +
         legs + R"(
root:
  machine:
    states: {A: {cached: legs}, B: {cached: legs}, C: {clip: other}}
    transitions:
      - {from: A, to: B, when: p, duration: 1}
      - {from: A, to: C, when: q, duration: 0}
      - {from: C, to: A, when: not q, duration: 0}
)" + more;
}

TEST(CachedPose, UpdatesOnceAtTheHeaviestReadersWeightAndWeighsTheirSum) {
  Native run(two_readers("{clip: walk, on_update: [updates += 1, seen = self.weight]}"));
  run.step(6).set("p", true).step(15);
  EXPECT_EQ(run.number("updates"), 21);
  EXPECT_NEAR(run.number("seen"), 0.75, kExact);
  EXPECT_NEAR(run.clip_weight("walk"), 1, kExact);
  EXPECT_NEAR(run.clip_time("walk"), 21 / 60.0, kExact);
  EXPECT_NEAR(run.step(39).number("seen"), 0.9, kExact);
}

TEST(CachedPose, ANotifysThresholdSeesTheHeaviestReader) {
  Native run(two_readers("{clip: walk}"));
  EXPECT_THAT(run.set("p", true).step(40).log("notify_dropped"),
              ElementsAre("29 notify_dropped step below_threshold"));
}

TEST(CachedPose, ItsNotifyStatesBelongToTheHeaviestReaderAndTheFirstWinsATie) {
  Native run(two_readers("{clip: walk}",
                         "update:\n  - in_a = notify_active(dust, A)\n"
                         "  - in_b = notify_active(dust, B)"));
  run.set("p", true).step(31);
  EXPECT_EQ(run.text("in_a") + ' ' + run.text("in_b"), "true false");
  run.step();
  EXPECT_EQ(run.text("in_a") + ' ' + run.text("in_b"), "false true");
}

TEST(CachedPose, MissedTicksDoNotResetIt) {
  Native run(two_readers("{clip: walk}"));
  run.step(10).set("q", true).step(20).set("q", false).step(5);
  EXPECT_NEAR(run.clip_time("walk"), 15 / 60.0, kExact);
}

TEST(CachedPose, AnInertialBlendInsideReachesEveryReadersInertializerThroughOtherCaches) {
  Native run(R"(
parameters: {p: false}
clips: {walk: {length: 4}, run: {length: 4, curves: {Lean: 10}}}
nodes:
  inner: {clip: 'if(p, run, walk)', swap: 0.4}
  outer: {cached: inner}
root: {blend2: {amount: 0.25, a: {inertialize: {input: {cached: inner}}}, b: {cached: outer}}}
)");
  // Both inertializers are halfway. The root's holds all of the jump that the other let through.
  EXPECT_NEAR(run.step(3).set("p", true).step(12).curve("Lean"), 0.75 * 5 + 0.25 * 5, 0.1);
  EXPECT_NEAR(run.step(12).curve("Lean"), 10, 1e-9);
}

TEST(CachedPose, AnAutomaticRuleCannotWaitForIt) {
  const Native run(R"(
clips: {a: {length: 1}}
nodes: {n: {clip: a}}
root: {machine: {states: {A: {cached: n}, B: {clip: a}}, transitions: [{from: A, to: B, auto: true}]}}
)");
  EXPECT_THAT(run.finding_codes(), ElementsAre("ignored-setting"));
}

}  // namespace
}  // namespace gaitkeeper::test
