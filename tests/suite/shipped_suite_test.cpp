#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "runner/check/coverage/coverage.h"
#include "runner/scenario/loader.h"
#include "runner/scenario/playback.h"
#include "runner/scenario/suite.h"
#include "tests/support/paths.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::runner {
namespace {

std::filesystem::path shipped(const std::string& name) {
  return test::source_dir() / "scenarios" / name;
}

class ShippedFolder : public testing::TestWithParam<const char*> {};

TEST_P(ShippedFolder, PassesWithoutFindings) {
  const auto result = test::Workspace().run("run --strict '" + shipped(GetParam()).string() + "'");
  EXPECT_EQ(result.status, 0) << result.both();
}

TEST_P(ShippedFolder, StatesItsIntentInEveryScenario) {
  for (const ScenarioFile& file : find_scenarios({shipped(GetParam()).string()})) {
    EXPECT_NE(yaml::load(file.path).find("expect"), nullptr) << file.name;
  }
}

INSTANTIATE_TEST_SUITE_P(Suite, ShippedFolder,
                         testing::Values("basics", "blending", "lyra", "montages"),
                         [](const auto& folder) { return folder.param; });

TEST(LyraGraph, EveryTransitionIsTakenBySomeScenario) {
  Loader loader;
  const auto model = loader.model(shipped("lyra/lyra.graph.yaml"));
  GraphCoverage coverage(model);
  for (const ScenarioFile& file : find_scenarios({shipped("lyra").string()})) {
    const Scenario scenario = loader.load(file);
    if (scenario.model != model) continue;
    for (Playback playback(scenario); !playback.done();) coverage.observe(playback.advance());
  }

  std::map<std::string, int> taken;
  std::vector<std::string> missed;
  const auto& machines = model->catalog().machines;
  for (sim::Index i = 0; const CoverageGoal& goal : coverage.goals().all()) {
    const bool reached = coverage.has(i++);
    if (goal.kind != GoalKind::Transition) continue;
    // The pistol inherits the rifle's machines.
    if (machines[goal.owner].name.starts_with("Pistol.")) continue;
    if (!reached) missed.push_back(goal.name);
    taken[machines[goal.owner].name] += reached ? 1 : 0;
  }
  // On the ground, an earlier exit of these two always passes. The other air states take the rule.
  EXPECT_THAT(missed, testing::ElementsAre("locomotion: JumpStartLoop -> EndInAir",
                                           "locomotion: FallLoop -> EndInAir"));
  // A rule with several sources counts once for each.
  const std::map<std::string, int> described{{"locomotion", 33},
                                             {"Rifle.pivot", 2},
                                             {"Rifle.idle", 9},
                                             {"Rifle.idle_stance", 3},
                                             {"Rifle.landing", 4}};
  EXPECT_EQ(taken, described);
}

TEST(LyraGraph, RunReversalAndReleaseReadTheSameAtEveryRate) {
  Loader loader;
  for (const int rate : {30, 60, 144}) {
    const Scenario scenario = loader.load_text(
        shipped("lyra/unsaved.yaml"),
        "graph: lyra.graph.yaml\nduration: 7s\nrate: " + std::to_string(rate) +
            "\ntimeline: [{at: 0.5, move: [1, 0]}, {at: 3, move: [-1, 0]}, {at: 5, move: [0, 0]}]");
    const sim::MachineInfo& machine = scenario.model->catalog().machines.front();
    ASSERT_EQ(machine.name, "locomotion");
    std::vector<std::string> states;
    for (Playback playback(scenario); !playback.done();) {
      const std::string& state = machine.states[playback.advance().machines.front().state].name;
      if (states.empty() || states.back() != state) states.push_back(state);
    }
    EXPECT_THAT(states,
                testing::ElementsAre("Idle", "Start", "Cycle", "Pivot", "Cycle", "Stop", "Idle"))
        << rate << " Hz";
  }
}

TEST(LyraGraph, ACharacterWithoutIdleBreaksStaysIdle) {
  test::Workspace folder;
  const std::string graph = (test::source_dir() / "scenarios/lyra/lyra.graph.yaml").string();
  folder.write(
      "calm.graph.yaml",
      "include: '" + graph +
          "'\nlinked: Calm\nimplementations: {Calm: {extends: Rifle, tables: {idle_breaks: []}}}");
  folder.write("wait.yaml",
               "graph: calm.graph.yaml\nduration: 20s\n"
               "expect: [{machine: Calm.idle, sequence: [Idle]}]");
  const test::ProgramResult result = folder.run("approve wait.yaml");
  EXPECT_EQ(result.status, 0) << result.both();
}

}  // namespace
}  // namespace gaitkeeper::runner
