#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/paths.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::runner::bench {
namespace {

using testing::HasSubstr;

/// B fades in over ticks 10 to 21, and C over ticks 15 to 26.
class BenchCommand : public testing::Test {
 protected:
  BenchCommand() {
    write_graph("{length: 1, loop: true}");
    workspace_.write("scenarios/chain.yaml", R"(
graph: chain.graph.yaml
duration: 40f
timeline: [{at: 10f, set: {step: 1}}, {at: 15f, set: {step: 2}}]
)");
  }

  void write_graph(const std::string& clip) {
    workspace_.write("scenarios/chain.graph.yaml",
                     "clips: {a: " + clip + ", b: " + clip + ", c: " + clip + R"(}
parameters: {step: 0}
root:
  machine:
    states: {A: {clip: a}, B: {clip: b}, C: {clip: c}}
    transitions: [{from: A, to: B, when: step == 1}, {from: B, to: C, when: step == 2}]
)");
  }

  test::ProgramResult bench(const std::string& flags) {
    return workspace_.run("bench scenarios/chain.yaml " + flags);
  }

  test::Workspace workspace_;
};

TEST_F(BenchCommand, CountsTicksAndClipsAtEachDepth) {
  const test::ProgramResult result = bench("--format json");
  ASSERT_EQ(result.status, 0) << result.both();
  const auto json = nlohmann::json::parse(result.out);
  EXPECT_EQ(json["poses"], false);
  EXPECT_GT(json["ns_per_tick"], 0);
  // A fade is no longer active after its last tick.
  const std::array ticks{24, 10, 6};
  ASSERT_EQ(json["by_depth"].size(), ticks.size());
  for (int depth = 0; depth < 3; ++depth) {
    EXPECT_EQ(json["by_depth"][depth]["depth"], depth);
    EXPECT_EQ(json["by_depth"][depth]["ticks"], ticks[depth]);
    EXPECT_EQ(json["by_depth"][depth]["active_clips"], depth + 1);
  }
}

TEST_F(BenchCommand, FailsOverABudgetAndAFlagReplacesTheSetting) {
  workspace_.write("scenarios/gaitkeeper.yaml", "budget: {depth: 1}\n");
  const test::ProgramResult over = bench("");
  EXPECT_EQ(over.status, 1);
  EXPECT_THAT(over.out, HasSubstr("OVER BUDGET: depth reached 2 at 0.267 s"));
  EXPECT_THAT(over.out, HasSubstr("gaitkeeper.yaml:1:"));
  EXPECT_EQ(bench("--max-depth 2 --max-active-clips 3").status, 0);
  EXPECT_EQ(bench("--max-depth 2 --max-active-clips 2 --format json").status, 1);
}

TEST_F(BenchCommand, RefusesABudgetThatIsNotACount) {
  for (const char* flag : {"--max-depth=-1", "--max-depth 1.5", "--max-active-clips nan"}) {
    EXPECT_EQ(bench(flag).status, 2) << flag;
  }
}

TEST_F(BenchCommand, EvaluatesPosesWhenClipsHaveBoneTracks) {
  const auto model = test::source_dir() / "scenarios/lyra/mannequin.glb";
  write_graph("{gltf: '" + model.string() + "', animation: 0}");
  EXPECT_THAT(workspace_.shell("GAITKEEPER_KERNEL=baseline gaitkeeper bench chain").both(),
              HasSubstr("bones (baseline kernel)"));
  EXPECT_THAT(bench("--no-poses").both(), HasSubstr("no poses"));
}

TEST_F(BenchCommand, AnUnknownKernelIsAnError) {
  const auto result = workspace_.shell("GAITKEEPER_KERNEL=mmx gaitkeeper bench chain");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("choose one of: baseline"));
}

}  // namespace
}  // namespace gaitkeeper::runner::bench
