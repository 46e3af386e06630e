#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "tests/review/hero.h"

namespace gaitkeeper::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// Forty scenarios start to run at different times, and the fade is slowed on purpose. Two of them
/// stop so soon that the slower fade costs a footstep. One is also hit, and Hit was edited by
/// mistake.
class FortyGoldens : public testing::Test, public HeroSuite {
 protected:
  FortyGoldens() {
    write("scenarios/gaitkeeper.yaml",
          "allow: {notify-dropped: the stops are abrupt on purpose}\n");
    for (int i = 1; i <= 40; ++i) {
      std::string timeline = fmt::format("{{at: {}f, set: {{go: true}}}}", 10 + i);
      if (i == 8 || i == 31) timeline += fmt::format(", {{at: {}f, set: {{go: false}}}}", 17 + i);
      if (i == 23)
        timeline += ", {at: 2s, set: {hit: true}, for: 1f}, {at: 2.1s, set: {go: false}}";
      add(fmt::format("run_{:02}", i), timeline);
    }
    approve_all();
    slow_the_start();
    edit_graph("flinch: {length: 0.5}", "flinch: {length: 0.6}");
  }
};

TEST_F(FortyGoldens, TheRegressionIsTheFirstThingOnTheScreen) {
  const ProgramResult result = run("run");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.err, "");
  EXPECT_THAT(
      result.out,
      StartsWith("1 scenario: `flinch` is 0.6 s long, was 0.5 s; Hit → Idle fires later  [group " +
                 group_id(result.out, 0) + "]\n  run_23\n"));
  const std::size_t dropped = result.out.find(
      "\n2 scenarios: the Idle → Run crossfade takes 0.3 s, was 0.2 s; `foot_l` is now dropped");
  const std::size_t intended = result.out.find(
      "\n37 scenarios: the Idle → Run crossfade takes 0.3 s, was 0.2 s, and nothing else");
  EXPECT_LT(dropped, intended) << result.out;
  EXPECT_NE(intended, std::string::npos) << result.out;
  EXPECT_LE(std::count(result.out.begin(), result.out.end(), '\n'), 30) << result.out;
}

TEST_F(FortyGoldens, ApprovingAGroupWritesItsGoldensAlone) {
  const auto before = goldens();
  const std::string screen = run("diff").out;
  ASSERT_EQ(run("approve --group " + group_id(screen, 2)).status, 0);
  for (const auto& [name, text] : goldens()) {
    const bool odd = name == "run_08.trace" || name == "run_23.trace" || name == "run_31.trace";
    EXPECT_EQ(text == before.at(name), odd) << name;
  }
  EXPECT_EQ(run("approve --group " + group_id(screen, 1)).status, 0);
  edit_graph("flinch: {length: 0.6}", "flinch: {length: 0.5}");
  EXPECT_THAT(run("run").out, StartsWith("1 scenario: the Idle → Run crossfade"));
}

TEST_F(FortyGoldens, AGroupThatHasChangedSinceItWasShownIsRefused) {
  const auto before = goldens();
  const std::string id = group_id(run("run").out, 2);
  // This changes the weights, and not a word of the report.
  edit_graph("when: go,", "when: go, curve: hermite_cubic,");
  const ProgramResult result = run("approve --group " + id);
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("changed since it was shown"));
  EXPECT_EQ(goldens(), before);
}

TEST_F(FortyGoldens, ThePrintedCommandApprovesTheGroupOfAPartialRun) {
  const std::string screen = run("run --filter 'run_1?'").out;
  const std::size_t start = screen.find("gaitkeeper approve --group");
  EXPECT_THAT(shell(screen.substr(start, screen.find('\n', start) - start)).out,
              HasSubstr("10 approved"));
}

TEST_F(FortyGoldens, ReviewAcceptsOnlyWhatItIsTold) {
  const auto before = goldens();
  EXPECT_EQ(run("review").status, 1);
  EXPECT_EQ(shell("printf '\\nwhat\\nq\\na\\n' | gaitkeeper review").status, 1);
  EXPECT_EQ(goldens(), before);

  const ProgramResult result = shell("printf 's\\nd\\nskip\\nA\\n' | gaitkeeper review");
  EXPECT_THAT(result.out, StartsWith("(1/3) 1 scenario: `flinch` is 0.6 s long"));
  EXPECT_THAT(result.out, HasSubstr("40 scenarios: 37 passed, 3 differ"));
  EXPECT_EQ(shell("yes a | gaitkeeper review").status, 0);
  EXPECT_EQ(run("run").status, 0);
}

TEST_F(FortyGoldens, OutputIsTheSameForAnyNumberOfJobs) {
  EXPECT_EQ(run("diff --jobs 1").both(), run("diff --jobs 7").both());
}

/// The intended change alters the pace of one clip in each scenario, and no two are the same clip.
TEST(Groups, ChangesOfPaceInManyClipsAreNotStrays) {
  HeroSuite suite;
  const auto write_graph = [&](double rate, double step) {
    suite.write("scenarios/hero.graph.yaml", fmt::format(R"(parameters: {{pick: 0}}
clips:
  a: {{length: 4}}
  b: {{length: 4}}
  c: {{length: 4}}
  d: {{length: 4, notifies: [{{name: step, at: {1}}}]}}
root:
  select:
    by: pick
    cases: [{{clip: a, rate: {0}}}, {{clip: b, rate: {0}}}, {{clip: c, rate: {0}}}, {{clip: d}}]
)",
                                                         rate, step));
  };
  write_graph(1, 0.5);
  for (int i = 0; i < 5; ++i) {
    suite.add(std::to_string(i), fmt::format("{{at: 0, set: {{pick: {}}}}}", std::min(i, 3)));
  }
  suite.approve_all();
  write_graph(1.1, 0.6);
  EXPECT_THAT(suite.run("run").out, StartsWith("2 scenarios: `step` in `d` fires later"));
}

TEST(Groups, ALongReportEndsWithItsCauses) {
  HeroSuite suite;
  const auto write_scenarios = [&](int first_rate) {
    for (int i = 0; i < 6; ++i) {
      suite.add(std::to_string(i), "", fmt::format("rate: {}\n", first_rate + std::min(i, 4)));
    }
  };
  write_scenarios(30);
  suite.approve_all();
  write_scenarios(60);
  const std::string screen = suite.run("run").out;
  EXPECT_THAT(screen,
              HasSubstr("the odd ones first\n     1  the rate is 60 ticks a second, was 30\n"));
  EXPECT_THAT(screen, HasSubstr("     2  the rate is 64 ticks a second, was 34\n\nSee every"));
}

class BaseRevision : public testing::Test, public HeroSuite {
 protected:
  void SetUp() override {
    if (shell("git --version").status != 0) GTEST_SKIP() << "git is not installed";
    add("a b", kStartRunning);
    add("gone", "");
    add("still", "");
    approve_all();
    // The repository is above the suite, as in a game's own.
    ASSERT_EQ(
        shell("git init -q .. && git add . && git -c user.name=test -c user.email=test@example.com "
              "-c commit.gpgsign=false commit -qm base")
            .status,
        0);
  }
};

TEST_F(BaseRevision, ExplainsGoldensThatAreAlreadyApproved) {
  EXPECT_EQ(run("diff --base HEAD").status, 0);
  slow_the_start();
  add("fresh", "");
  shell("rm scenarios/gone.yaml; gaitkeeper approve --all --prune");
  edit_graph("root:", "the graph is not read:");

  const ProgramResult text = run("diff --base HEAD");
  EXPECT_EQ(text.status, 1);
  EXPECT_EQ(
      text.both(),
      "1 scenario: the Idle → Run crossfade takes 0.3 s, was 0.2 s\n  a b\n"
      "    the Idle → Run crossfade takes 0.3 s, was 0.2 s\n    weights follow\n\n"
      "New: fresh\nRemoved: gone\nGoldens since HEAD: 1 changed, 1 new, 1 removed, 1 unchanged\n");
  EXPECT_THAT(run("diff --base HEAD --format markdown").out,
              HasSubstr("### Removed goldens\n\n- `gone`\n"));
  EXPECT_THAT(run("diff --base HEAD scenarios/still.yaml").out, Not(HasSubstr("gone")));
}

TEST_F(BaseRevision, AnUnknownRevisionIsBadInput) {
  for (const char* base : {"--base nowhere", "--base=--output=x"}) {
    const ProgramResult result = run(std::string("diff ") + base);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("cannot read the goldens of"));
  }
}

}  // namespace
}  // namespace gaitkeeper::test
