#include "tests/graph/graphs.h"

namespace gaitkeeper::test {
namespace {

constexpr const char* kAnnouncingMachine = R"(
semantics: unreal
parameters: {go: 0}
variables: {heard: -1}
update: [{if: notify(b_in), then: heard = tick}]
clips: {a: {length: 1, loop: true}}
root:
  machine:
    states:
      A: {clip: a, notifies: {entered: a_in, left: a_out}}
      B: {clip: a, notifies: {entered: b_in, fully_blended: b_full}}
      C: {clip: a}
      Gate: {conduit: true}
    transitions:
      - {from: [A, C], to: B, when: go == 1, notifies: {start: began, end: ended, interrupt: cut}}
      - {from: B, to: Gate, when: go == 2}
      - {from: Gate, to: C, notifies: {start: through}}
)";

TEST(NamedNotifies, TheyFireInTheOrderOfTheMachinesEvents) {
  Native run(kAnnouncingMachine, 10);
  EXPECT_THAT(run.step().set("go", 1).step(3).log("notify"),
              ElementsAre("0 notify a_in", "1 notify a_out", "1 notify b_in", "1 notify began",
                          "2 notify ended", "2 notify b_full"));
  EXPECT_EQ(run.number("heard"), 2);
}

TEST(NamedNotifies, AnInterruptedFadeNeverEndsAndAPathHasItsLastTransitions) {
  Native run(kAnnouncingMachine, 10);
  EXPECT_THAT(run.step().set("go", 1).step().set("go", 2).step(5).log("notify"),
              ElementsAre("0 notify a_in", "1 notify a_out", "1 notify b_in", "1 notify began",
                          "2 notify cut", "2 notify through"));
}

TEST(NamedNotifies, ASkippedFirstBlendOnlyLeavesAndEnters) {
  EXPECT_THAT(Native(kAnnouncingMachine, 10).set("go", 1).step(5).log("notify"),
              ElementsAre("0 notify a_in", "0 notify a_out", "0 notify b_in"));
}

TEST(NamedNotifies, OnesOnATransitionIntoAConduitAreAFinding) {
  EXPECT_THAT(
      Native(machine_with(
                 "{from: A, to: Gate, when: p, notifies: {start: lost}}, {from: Gate, to: B}"))
          .finding_codes(),
      ElementsAre("ignored-setting"));
}

TEST(NamedNotifies, ExpectationsCoverageAndGoldensSeeThem) {
  Workspace work;
  std::string graph = kAnnouncingMachine;
  work.write("hero.graph.yaml", graph);
  work.write("go.yaml",
             "graph: hero.graph.yaml\nduration: 1s\ntimeline: [{at: 0.5s, set: {go: 1}}]\n"
             "expect: [{notify: began, count: 1}, {notify: cut, count: 0}]\n");
  ASSERT_EQ(work.run("approve go.yaml").status, 0);
  const ProgramResult passed = work.run("run go.yaml --coverage");
  EXPECT_EQ(passed.status, 0) << passed.both();
  EXPECT_THAT(passed.out, HasSubstr("machine main: cut when A, C → B is interrupted"));
  EXPECT_THAT(passed.out, ::testing::Not(HasSubstr("began")));

  const std::string removed = ", left: a_out";
  work.write("hero.graph.yaml", graph.erase(graph.find(removed), removed.size()));
  const ProgramResult failed = work.run("run go.yaml");
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.out, HasSubstr("a_out"));
}

}  // namespace
}  // namespace gaitkeeper::test
