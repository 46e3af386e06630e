#include <gmock/gmock.h>

#include "tests/review/hero.h"

namespace gaitkeeper::test {
namespace {

using testing::HasSubstr;

class Approve : public testing::Test, public HeroSuite {
 protected:
  Approve() {
    add("moves/start", kStartRunning);
    add("still", "");
  }
};

TEST_F(Approve, RunNeverWritesAGoldenAndAMissingOneFails) {
  const ProgramResult result = run("run");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("2 scenarios: the golden is missing\n  moves/start, still\n"));
  EXPECT_EQ(run("diff").status, 1);
  EXPECT_EQ(run("approve").status, 2);
  EXPECT_TRUE(goldens().empty());

  EXPECT_EQ(run("approve scenarios/moves").out,
            "created golden/moves/start.trace\n1 approved, 0 unchanged\n");
  EXPECT_EQ(run("run scenarios/moves").status, 0);
  EXPECT_EQ(run("run").status, 1);
}

TEST_F(Approve, ReviewShowsANewGoldenBeforeWritingIt) {
  EXPECT_THAT(shell("echo d | gaitkeeper review").out,
              HasSubstr("transition main Idle -> Run fade 0.2 crossfade linear\n"));
  EXPECT_TRUE(goldens().empty());
  EXPECT_EQ(shell("echo a | gaitkeeper review").status, 0);
}

TEST_F(Approve, LeavesPassingFilesUntouched) {
  approve_all();
  edit("golden/still.trace", "\n", "\r\n# a remark\n");
  const auto before = goldens();
  slow_the_start();
  EXPECT_THAT(run("approve --all").out, HasSubstr("1 approved, 1 unchanged"));
  EXPECT_EQ(goldens().at("still.trace"), before.at("still.trace"));
  EXPECT_EQ(run("run").status, 0);
}

TEST_F(Approve, CannotOverrideAnExpectation) {
  add("still", "", "expect: [{at: 1s, state: Idle}]\n");
  approve_all();
  const auto before = goldens();
  add("still", kStartRunning, "expect: [{at: 1s, state: Idle}]\n");
  add("new", "");
  const ProgramResult result = run("approve --all");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("1 approved, 1 unchanged, 1 refused"));
  EXPECT_EQ(shell("yes a | gaitkeeper review").status, 1);
  EXPECT_EQ(goldens().at("still.trace"), before.at("still.trace"));
  EXPECT_THAT(run("run").out, HasSubstr("cannot be approved"));
}

TEST_F(Approve, BadInputHarmsNoGoldenAndStopsNoOtherScenario) {
  approve_all();
  const auto before = goldens();
  slow_the_start();
  write("scenarios/still.yaml", "graph: hero.graph.yaml\nduraton: 1s\n");
  const ProgramResult result = run("run");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("scenarios/still.yaml:2:1: error:"));
  EXPECT_THAT(result.out, HasSubstr("2 scenarios: 0 passed, 1 differs, 1 has an error"));
  EXPECT_EQ(run("approve --all").status, 2);
  EXPECT_EQ(goldens().at("still.trace"), before.at("still.trace"));
  EXPECT_EQ(run("run scenarios/moves").status, 0);
}

TEST_F(Approve, ReplacesADamagedGoldenButNotANewerOne) {
  approve_all();
  const auto before = goldens();
  edit("golden/still.trace", "\nend", "\n=======\nend");
  EXPECT_EQ(run("run").status, 2);
  approve_all();
  EXPECT_EQ(goldens(), before);

  edit("golden/still.trace", "trace 2", "trace 3");
  const ProgramResult result = run("approve --all");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("newer version"));
  EXPECT_THAT(read("golden/still.trace"), HasSubstr("trace 3"));
}

TEST_F(Approve, NeverFollowsALinkOutOfTheGoldenFolder) {
  write("outside/precious", "precious");
  write("outside/other.trace", "precious");
  shell(
      "mkdir golden; ln -s ../outside golden/moves; ln -s ../outside/precious golden/still.trace");
  const ProgramResult result = run("approve --all --prune");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("leads out of golden/"));
  EXPECT_EQ(shell("ls -A outside; cat outside/*").out, "other.trace\nprecious\npreciousprecious");
  EXPECT_EQ(run("run scenarios/still.yaml").status, 0);
}

TEST_F(Approve, AFailedOrKilledWriteLeavesTheOldGolden) {
  approve_all();
  const auto before = goldens();
  slow_the_start();
  // A limit on file size acts as a full disk where its signal is ignored, and else kills mid-write.
  const ProgramResult full =
      shell("(trap '' XFSZ; ulimit -f 0; gaitkeeper approve --all; echo $?) 2>&1 | cat");
  EXPECT_THAT(full.out, HasSubstr("Free some disk space"));
  EXPECT_THAT(full.out, testing::EndsWith("\n2\n"));
  EXPECT_EQ(goldens(), before);

  EXPECT_NE(shell("ulimit -c 0; ulimit -f 0; exec gaitkeeper approve --all").status, 0);
  EXPECT_EQ(goldens().at("moves/start.trace"), before.at("moves/start.trace"));
  approve_all();
  EXPECT_EQ(goldens().size(), before.size());
}

TEST_F(Approve, SeveralAtOnceAllSucceed) {
  for (int i = 0; i < 12; ++i) add("more/" + std::to_string(i), kStartRunning);
  EXPECT_EQ(shell("for i in 1 2 3; do (gaitkeeper approve --all >/dev/null; echo $?) & done; wait")
                .both(),
            "0\n0\n0\n");
  EXPECT_EQ(run("run").status, 0);
  EXPECT_EQ(goldens().size(), 14U);
}

TEST_F(Approve, OrphansAreReportedAndPrunedOnlyOnRequest) {
  approve_all();
  EXPECT_THAT(run("run scenarios/still.yaml").out, testing::Not(HasSubstr("orphan")));
  shell("rm -r scenarios/moves");
  const ProgramResult result = run("run");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("golden/moves/start.trace"));
  EXPECT_EQ(run("run --strict").status, 1);
  approve_all();
  EXPECT_EQ(goldens().size(), 2U);

  add("unseen", "");
  EXPECT_EQ(run("approve --prune .").status, 0);
  EXPECT_EQ(shell("ls golden").out, "still.trace\n");
}

TEST(Bones, AGraphWithoutASkeletonIsToldWhereTheyComeFrom) {
  HeroSuite suite;
  for (const char* setting : {"record: {bones: [foot_l]}", "feet: [foot_l]"}) {
    suite.add("a", "", setting);
    EXPECT_THAT(suite.run("approve a").err, testing::HasSubstr("The graph has no skeleton"));
  }
  suite.add("a", "");
  suite.edit_graph("movement: none", "movement: none\nroot_motion: {bone: root}");
  EXPECT_THAT(suite.run("approve a").err, testing::HasSubstr("The graph has no skeleton"));
}

}  // namespace
}  // namespace gaitkeeper::test
