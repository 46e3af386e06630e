#include <gaitkeeper/gaitkeeper.h>
#include <gmock/gmock.h>

#include <stdexcept>

#include "tests/support/workspace.h"

namespace gaitkeeper::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Api : public testing::Test {
 protected:
  Api() {
    write_graph("0.2");
    workspace.write("golden/.keep", "");
    scenario = workspace.write("scenarios/go.yaml", R"(graph: hero.graph.yaml
duration: 1s
timeline: [{at: 0.2s, move: [1, 0]}]
expect: [{at: 0.9s, state: Run}]
)");
  }

  void write_graph(const std::string& fade, const std::string& rule = "speed > 10") {
    workspace.write("scenarios/hero.graph.yaml", R"(clips: {idle: {length: 1}, run: {length: 1}}
root:
  machine:
    states: {Idle: {clip: idle}, Run: {clip: run}, Lost: {clip: idle}}
    transitions: [{from: Idle, to: Run, when: )" + rule +
                                                     ", duration: " + fade + "}]\n");
  }

  Workspace workspace;
  std::filesystem::path scenario;
};

TEST_F(Api, AScenarioPassesOnlyWhileItMatchesItsGolden) {
  EXPECT_FALSE(run_scenario(scenario).passed);
  EXPECT_FALSE(std::filesystem::exists(workspace.root() / "golden/go.trace"));

  ASSERT_EQ(workspace.run("approve --all").status, 0);
  EXPECT_TRUE(run_scenario(scenario).passed);

  write_graph("0.4");
  const Result result = run_scenario(scenario);
  EXPECT_FALSE(result.passed);
  EXPECT_FALSE(result.bad_input);
  EXPECT_THAT(result.report, HasSubstr("Idle → Run"));
}

TEST_F(Api, WithoutTheGoldenOnlyExpectationsCount) {
  workspace.write("golden/go.trace", "not a trace\n");
  EXPECT_TRUE(run_scenario(scenario).bad_input);
  EXPECT_TRUE(run_scenario(scenario, {.compare_golden = false}).passed);

  write_graph("0.2", "speed > 9000");
  EXPECT_FALSE(run_scenario(scenario, {.compare_golden = false}).passed);
}

TEST_F(Api, FindingsFailOnlyAStrictRun) {
  const Result lenient = run_scenario(scenario, {.compare_golden = false});
  EXPECT_TRUE(lenient.passed);
  EXPECT_THAT(lenient.findings, ElementsAre("unreachable-state"));

  const Result strict = run_scenario(scenario, {.compare_golden = false, .strict = true});
  EXPECT_FALSE(strict.passed);
  EXPECT_EQ(strict.report, lenient.report);
}

TEST_F(Api, AMissingScenarioIsBadInput) {
  const Result result = run_scenario(workspace.root() / "scenarios/gone.yaml");
  EXPECT_TRUE(result.bad_input);
  EXPECT_THAT(result.report, HasSubstr("gone.yaml"));
}

TEST_F(Api, ListsScenariosAndRefusesAFolderWithout) {
  const std::vector<std::filesystem::path> listed = list_scenarios(workspace.root());
  ASSERT_EQ(listed.size(), 1U);
  EXPECT_TRUE(std::filesystem::equivalent(listed[0], scenario));
  EXPECT_THROW((void)list_scenarios(workspace.root() / "nowhere"), std::runtime_error);
}

}  // namespace
}  // namespace gaitkeeper::test
