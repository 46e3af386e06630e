#include "tests/findings/lint_support.h"

namespace gaitkeeper::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A suite whose graph has an unreachable state, and whose two scenarios drop the same notify.
class LintSuite : public Linting {
 protected:
  LintSuite() {
    workspace.write("scenarios/hero.graph.yaml", R"(clips:
  start: {length: 0.5, notifies: [{name: foot_l, at: 0.49}]}
  cycle: {length: 1, loop: true}
root:
  machine:
    states:
      Start: {clip: start}
      Cycle: {clip: cycle}
      Lost: {clip: cycle}
    transitions: [{from: Start, to: Cycle, auto: true}]
)");
    workspace.write("scenarios/fast.yaml", "graph: hero.graph.yaml\nduration: 1s");
    workspace.write("scenarios/slow.yaml", "graph: hero.graph.yaml\nduration: 1s\nrate: 30");
    workspace.write("golden/.keep", "");
  }
};

TEST_F(LintSuite, AFaultIsToldOnceWithItsScenarios) {
  EXPECT_THAT(lint(""), ElementsAre("notify-dropped", "unreachable-state"));
  EXPECT_EQ(findings[0]["scenarios"], nlohmann::json({"fast", "slow"}));
  EXPECT_FALSE(findings[1].contains("time"));

  const ProgramResult text = workspace.run("lint");
  EXPECT_THAT(text.out, HasSubstr("scenarios/hero.graph.yaml:2:35: warning: at 0.50 s: 'foot_l'"));
  EXPECT_THAT(text.out, HasSubstr("Seen in fast and 1 other run.\n"));
  EXPECT_THAT(text.out, HasSubstr("2 findings in 2 scenarios.\n"));
}

TEST_F(LintSuite, AllowSilencesWhatItNamesAndNoMore) {
  workspace.write("scenarios/gaitkeeper.yaml", R"(allow:
  - {code: unreachable-state, match: Lost, reason: Work in progress}
  - {code: notify-dropped, scenario: slow, reason: Only matters at 60 Hz}
)");
  EXPECT_THAT(lint(""), ElementsAre("notify-dropped"));
  EXPECT_EQ(findings[0]["scenarios"], nlohmann::json({"fast"}));
  EXPECT_THAT(lint("scenarios/hero.graph.yaml"), IsEmpty());
  EXPECT_EQ(workspace.run("lint scenarios/slow.yaml").out,
            "No findings in 1 scenario; 2 allowed.\n");
}

TEST_F(LintSuite, OneBadFileDoesNotStopTheOthers) {
  workspace.write("scenarios/bad.yaml", "graph: hero.graph.yaml\nduraton: 1s");
  const ProgramResult result = workspace.run("lint --format json scenarios missing.yaml");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("scenarios/bad.yaml:2:1: error:"));
  const nlohmann::json report = nlohmann::json::parse(result.out);
  EXPECT_EQ(report["findings"].size(), 2);
  EXPECT_EQ(report["errors"].size(), 2);
  EXPECT_THAT(workspace.run("lint").out, HasSubstr("2 findings in 2 scenarios; 1 error."));
  EXPECT_EQ(workspace.run("lint scenarios/bad.yaml").out, "");
}

TEST_F(LintSuite, AFolderSkipsFragmentsButNotGraphsThatNoScenarioUses) {
  workspace.write("scenarios/a_part.graph.yaml", "clips: {idle: {length: 1}}");
  workspace.write("scenarios/other.graph.yaml", "include: a_part.graph.yaml\nroot: {clip: idle}");
  const ProgramResult result = workspace.run("lint");
  EXPECT_EQ(result.err, "");
  EXPECT_THAT(result.out, HasSubstr("in 2 scenarios and 1 graph."));
}

TEST_F(LintSuite, AGraphNamedOutrightNeedsNoSuffix) {
  workspace.write("plain.yaml", workspace.read("scenarios/hero.graph.yaml"));
  EXPECT_THAT(lint("plain.yaml"), ElementsAre("unreachable-state"));
}

TEST_F(Linting, NothingToCheckIsAnError) {
  EXPECT_EQ(workspace.run("lint").status, 2);
  EXPECT_EQ(workspace.run("lint .").status, 2);
}

}  // namespace
}  // namespace gaitkeeper::test
