#include <fmt/core.h>
#include <gmock/gmock.h>

#include <string>

#include "tests/review/hero.h"

namespace gaitkeeper::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class NothingIsLost : public testing::Test, public HeroSuite {
 protected:
  NothingIsLost() {
    add("still", "");
    approve_all();
  }

  void expect_no_orphan() {
    EXPECT_THAT(run("run --strict").both(), Not(HasSubstr("orphan")));
    EXPECT_EQ(run("approve --prune").status, 0);
    EXPECT_EQ(run("run --strict").status, 0);
  }
};

TEST_F(NothingIsLost, AReportSparesEveryOtherFileUnderEveryName) {
  const std::string page = "<!doctype html><title>Notes</title>";
  write("notes.html", page);
  shell("ln -s notes.html soft; ln notes.html hard; ln -s . here");
  for (const char* flag : {"--junit", "--html"}) {
    for (const char* name : {"notes.html", "soft", "hard", "here/soft", "new/../here/soft"}) {
      const ProgramResult result = run(fmt::format("run {} {}", flag, name));
      EXPECT_EQ(result.status, 2) << flag << ' ' << name;
      EXPECT_THAT(result.err, HasSubstr("is not an earlier"));
      EXPECT_EQ(result.out, "") << "it is refused before the run";
      EXPECT_EQ(read(name[0] == 'h' ? name : "notes.html"), page);
    }
  }
  EXPECT_THAT(run("run --html golden").err, HasSubstr("it is not a file"));
}

TEST_F(NothingIsLost, AReportReplacesAnEmptyFileOrOneOfItsOwnKind) {
  write("a", "");
  shell("ln -s b link");
  for (int round = 0; round < 2; ++round) EXPECT_EQ(run("run --junit a --html link").status, 0);
  EXPECT_EQ(run("run --html a").status, 2);
  EXPECT_EQ(run("run --junit b").status, 2);
  EXPECT_THAT(read("a"), StartsWith("<?xml"));
  EXPECT_THAT(read("b"), StartsWith("<!doctype html>"));
  write("a", R"(<?xml version="1.0"?><testsuites name="unit tests"/>)");
  EXPECT_EQ(run("run --junit a").status, 2);
}

TEST_F(NothingIsLost, AnEmptyFileThatTheRunReadsIsSpared) {
  write("scenarios/shared.inc", "");
  write("scenarios/hero.graph.yaml", read("scenarios/hero.graph.yaml") + "include: shared.inc\n");
  const ProgramResult result = run("run --junit scenarios/shared.inc");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("this run has read it"));
  EXPECT_EQ(read("scenarios/shared.inc"), "");
}

TEST_F(NothingIsLost, AReportDoesNotBecomeAnInput) {
  shell("ln -s golden/new.trace link.xml");
  for (const char* name : {"link.xml", "scenarios/gaitkeeper.yml", "scenarios/NEW.YAML"}) {
    EXPECT_THAT(run(fmt::format("run --junit {}", name)).err, HasSubstr("it has the name of"));
  }
}

TEST_F(NothingIsLost, TwoFlagsMayNotNameOneFile) {
  shell("ln -s new link; touch old; ln old hard");
  for (const char* flags : {"--junit new --html ./new", "--junit new --html link",
                            "--junit old --html hard", "--junit /dev/stdout --html /dev/fd/1"}) {
    EXPECT_THAT(run(fmt::format("run {}", flags)).err, HasSubstr("name the same file")) << flags;
  }
}

TEST_F(NothingIsLost, StreamsTakeAReportAndALogKeepsWhatItHeld) {
  EXPECT_EQ(run("run --junit /dev/null --html /dev/null").status, 0);
  EXPECT_THAT(shell("gaitkeeper run --junit /dev/stdout | cat").out, HasSubstr("<testsuites"));
  write("log", "earlier\n");
  EXPECT_EQ(shell("gaitkeeper run --junit /dev/stdout >>log").status, 0);
  EXPECT_THAT(read("log"), AllOf(StartsWith("earlier\n"), HasSubstr("</testsuites>")));
}

TEST_F(NothingIsLost, AnotherNameForAFolderOfGoldensMakesNoOrphans) {
  add("combat/hit", kTakeAHit);
  approve_all();
  shell("ln -s combat golden/fight");
  expect_no_orphan();
  // Now the link is the name in use.
  shell("mv scenarios/combat scenarios/fight");
  expect_no_orphan();
}

TEST_F(NothingIsLost, WhatALiveGoldenLinksToIsNoOrphan) {
  shell("cd golden; mv still.trace c.trace; ln -s c.trace b.trace; ln -s b.trace still.trace");
  expect_no_orphan();
}

TEST_F(NothingIsLost, AnotherSuitesGoldensAreNoOrphans) {
  shell(
      "mkdir other; cp -r scenarios other; ln -s ../golden other/golden;"
      "mv other/scenarios/still.yaml other/scenarios/calm.yaml");
  EXPECT_EQ(run("approve --prune other").status, 0);
  EXPECT_EQ(run("run").status, 0);
}

TEST_F(NothingIsLost, GoldensOfScenariosBehindABrokenLinkAreNotPruned) {
  add("combat/hit", kTakeAHit);
  approve_all();
  shell("mv scenarios/combat elsewhere; ln -s missing scenarios/combat");
  const ProgramResult result = run("approve --prune");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("scenarios/combat: error: this link is broken"));
  EXPECT_EQ(goldens().size(), 2U);
}

TEST_F(NothingIsLost, ATrueOrphanIsPrunedWhateverLinksToIt) {
  shell("mkdir golden/old; ln golden/still.trace golden/old/gone.trace; ln -s old golden/alias");
  EXPECT_THAT(run("run").out, AllOf(HasSubstr("golden/old/gone.trace"), Not(HasSubstr("alias"))));
  EXPECT_EQ(run("approve --prune").status, 0);
  EXPECT_EQ(shell("find golden -name '*.trace'").out, "golden/still.trace\n");
}

}  // namespace
}  // namespace gaitkeeper::test
