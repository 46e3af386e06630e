#include <atomic>

#include "runner/load/model.h"
#include "runner/system/parallel.h"
#include "sim/base/suggest.h"
#include "tests/scenario/fixture.h"

namespace gaitkeeper::runner {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SuiteTest : public ScenarioFixture {
 protected:
  std::vector<std::string> select(std::vector<std::string> paths) {
    for (std::string& path : paths) path = (workspace.root() / path).string();
    return sim::names_of(find_scenarios(paths));
  }
};

TEST_F(SuiteTest, ArgumentsSelectEachScenarioOnceInOrder) {
  for (const char* name : {"b.yaml", "a/x.v2.yml", "a/notes.md", "a/.#x.yaml", ".git/c.yaml"}) {
    workspace.write(std::string("scenarios/") + name, "");
  }
  std::filesystem::create_directory_symlink("..", workspace.root() / "scenarios/a/loop");
  EXPECT_THAT(select({""}), ElementsAre("a/x.v2", "b"));
  std::filesystem::remove(workspace.root() / "scenarios/a/loop");
  EXPECT_THAT(select({"scenarios/b.yaml", "scenarios/a/", "scenarios/a/../b"}),
              ElementsAre("a/x.v2", "b"));
  EXPECT_THAT(select({"golden/a/x.v2.trace"}), ElementsAre("a/x.v2"));
  EXPECT_THAT(select({"golden"}), ElementsAre("a/x.v2", "b"));
  EXPECT_EQ(find_suite(workspace.root() / "scenarios/a"), workspace.root());
}

TEST_F(SuiteTest, ASelectionOfNothingIsAnError) {
  const auto error = [&](const std::string& path) {
    return test::error_from([&] { select({path}); });
  };
  EXPECT_THAT(error(""), HasSubstr("there are no scenarios"));
  EXPECT_THAT(error("scenarios/hero.graph.yaml"), HasSubstr("a graph, not a scenario"));
  workspace.write("scenarios/pivot.yaml", "");
  EXPECT_THAT(error("scenarios/pivto.yaml"), HasSubstr("pivot.yaml'?"));
  workspace.write("scenarios/pivot.yml", "");
  EXPECT_THAT(error(""), HasSubstr("would share one golden"));
}

TEST_F(SuiteTest, AGoldenMirrorsItsScenarioAndStaysUnderGolden) {
  const std::filesystem::path& root = workspace.root();
  EXPECT_EQ(locate_scenario(root / "scenarios/a/b.c.yaml").golden, root / "golden/a/b.c.trace");
  EXPECT_EQ(locate_scenario(root / "scenarios/../loose/b.yaml").golden,
            root / "loose/golden/b.trace");
  for (const char* name : {"scenarios/...yaml", "scenarios/a/..yaml", "scenarios/a/...yaml"}) {
    const ScenarioFile file = locate_scenario(root / name);
    EXPECT_EQ(file.golden.parent_path().lexically_relative(root / "golden"),
              file.path.parent_path().lexically_relative(root / "scenarios"));
  }
  workspace.write("scenarios/kept.yaml", "");
  workspace.write("golden/kept.trace", "");
  EXPECT_THAT(find_orphans(root), testing::IsEmpty());
  const std::filesystem::path orphan = workspace.write("golden/a/gone.trace", "");
  EXPECT_THAT(find_orphans(root), ElementsAre(orphan));
}

TEST_F(SuiteTest, InnerSettingsLieOverOuterOnesAndAScenariosOverBoth) {
  workspace.write("gaitkeeper.yaml",
                  "defaults: {expect: [{always: not hit}]}\ntolerance: {weights: 0.5, variables: "
                  "{default: 2, aim: 3}}\n"
                  "allow: [{code: flicker, reason: by design, scenario: deep, match: "
                  "Run}]\nbudget: {depth: 3}");
  workspace.write(
      "scenarios/deep/gaitkeeper.yaml",
      "defaults: {rate: 20}\nrecord: {clips: false, curves: all}\ntolerance: {time: 5ms}");
  const Scenario scenario =
      load("duration: 1s\nrecord: {variables: [aim]}\nexpect: [{never: go}]", "deep/one");
  EXPECT_EQ(scenario.graph, workspace.root() / "scenarios/hero.graph.yaml");
  EXPECT_EQ(scenario.ticks, 20);
  EXPECT_EQ(scenario.expectations.size(), 2);
  const Settings& settings = scenario.settings;
  EXPECT_TRUE(settings.record[Channel::Weights].on && !settings.record[Channel::Clips].on &&
              settings.budget.depth);
  EXPECT_THAT(sim::names_of(settings.record[Channel::Curves].members), ElementsAre("lean"));
  EXPECT_THAT(sim::names_of(settings.record[Channel::Variables].members), ElementsAre("aim"));
  const ToleranceSettings& tolerance = settings.tolerance;
  EXPECT_THAT((std::vector{tolerance[Channel::Weights].general, tolerance[Channel::Clips].general,
                           tolerance[Channel::Variables].of("aim"),
                           tolerance[Channel::Variables].of("go")}),
              ElementsAre(0.5, 0.005, 3, 2));
  EXPECT_TRUE(settings.allows({sim::FindingCode::Flicker, {}, "Idle and Run", ""}, "deep/one"));
  EXPECT_FALSE(settings.allows({sim::FindingCode::Flicker, {}, "Idle and Run", ""}, "deeper/one"));
  EXPECT_FALSE(settings.allows({sim::FindingCode::Flicker, {}, "Idle and Hit", ""}, "deep/one"));
  EXPECT_FALSE(settings.allows({sim::FindingCode::WeightPop, {}, "Idle and Run", ""}, "deep/one"));
}

TEST_F(SuiteTest, AListOfChannelsIsAllThatIsRecorded) {
  const RecordSettings record =
      load("record: [states, weights, movement, {variables: [aim]}]").settings.record;
  EXPECT_TRUE(record[Channel::Weights].on && record[Channel::Movement].on &&
              !record[Channel::Clips].on && record[Channel::Variables].members.size() == 1);
}

TEST_F(SuiteTest, BadSettingsAreErrors) {
  EXPECT_THAT(error_of("record: {curves: [laen]}"), HasSubstr("Did you mean 'lean'?"));
  EXPECT_THAT(error_of("record: [wieghts]"), HasSubstr("Did you mean 'weights'?"));
  EXPECT_THAT(error_of("tolerance: {weight: -1}"), HasSubstr("from 0"));
  EXPECT_THAT(error_of("allow: [flicker]"), HasSubstr("needs a reason"));
  EXPECT_THAT(error_of("allow: [{code: flicker}]"), HasSubstr("needs a reason"));
  EXPECT_THAT(error_of("allow: {fliker: why}"), HasSubstr("Did you mean 'flicker'?"));
  EXPECT_THAT(error_of("feet: [{bone: foot, curve: lean, height: 3}]"), HasSubstr("one way"));
  EXPECT_THAT(error_of("feet: [foot]"), HasSubstr("unknown bone 'foot'"));
  workspace.write("gaitkeeper.yaml", "rate: 30");
  EXPECT_THAT(error_of(""), HasSubstr("put it under `defaults:`"));
}

TEST_F(SuiteTest, AGraphLoadsOnceAndItsAbsenceIsToldToEachScenario) {
  std::atomic<int> loads = 0;
  Loader loader(
      [&](const std::filesystem::path& path, const std::string& tree, const sim::Source& named_at) {
        ++loads;
        return load_model(path, tree, named_at);
      });
  parallel_for(8, 4, [&](std::size_t i) {
    const std::string name = std::to_string(i) + ".yaml";
    const std::filesystem::path path = workspace.root() / "scenarios" / name;
    EXPECT_EQ(loader.load_text(path, "graph: ./hero.graph.yaml").ticks, 20);
    EXPECT_THAT(test::error_from([&] { (void)loader.load_text(path, "graph: gone.graph.yaml"); }),
                HasSubstr(name + ":1:8: error"));
  });
  EXPECT_EQ(loads, 2);
}

}  // namespace
}  // namespace gaitkeeper::runner
