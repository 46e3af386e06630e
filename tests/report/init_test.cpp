#include <gmock/gmock.h>

#include "runner/system/files.h"
#include "tests/findings/godot_scenes.h"
#include "tests/support/paths.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::runner {
namespace {

using testing::HasSubstr;
using testing::Not;

class Init : public testing::Test {
 protected:
  void expect_working_suite(const std::string& arguments) {
    const test::ProgramResult result = workspace_.shell(
        "gaitkeeper init " + arguments + " && gaitkeeper approve --all && gaitkeeper run");
    EXPECT_EQ(result.status, 0) << result.both();
  }

  void write_graph(const std::string& path, const std::string& more = "") {
    workspace_.write(path, more + R"(
parameters: {health: 0, 'wave': false}
clips: {idle: {length: 1, loop: true}}
root:
  machine:
    states: {A: {clip: idle}, B: {clip: idle}}
    transitions: [{from: A, to: B, when: health > 49.5 and not wave}]
)");
  }

  test::Workspace workspace_;
};

TEST_F(Init, TheExampleWorksAndHasNoFindings) {
  expect_working_suite("");
  EXPECT_THAT(workspace_.read(".gitattributes"), HasSubstr("*.trace text eol=lf"));
  const test::ProgramResult strict = workspace_.run("run --strict");
  EXPECT_EQ(strict.status, 0) << strict.both();
}

TEST_F(Init, AGraphsScenarioPassesItsThresholds) {
  write_graph("art/my hero: #1.graph.yaml");
  expect_working_suite("'art/my hero: #1.graph.yaml'");
  EXPECT_THAT(workspace_.read("scenarios/my_hero__#1.yaml"), HasSubstr("set: {health: 50}"));
}

TEST_F(Init, AnInputThatStopsTheRunIsLeftOut) {
  write_graph("a.graph.yaml", "variables: {x: 0}\nupdate: x = 1 / (health - 50)");
  expect_working_suite("a.graph.yaml");
  EXPECT_THAT(workspace_.read("scenarios/a.yaml"), Not(HasSubstr("health: 50")));
  EXPECT_THAT(workspace_.read("scenarios/a.yaml"), HasSubstr("wave: true"));
}

TEST_F(Init, EveryShippedGodotSceneMakesAWorkingSuite) {
  int scenes = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(test::source_dir() / "scenarios/godot")) {
    if (entry.path().extension() != ".tscn") continue;
    expect_working_suite("'" + entry.path().string() + "'");
    ++scenes;
  }
  EXPECT_GT(scenes, 0);
}

TEST_F(Init, AScenesScenarioFeedsEveryAdvanceExpression) {
  const std::string scene =
      read_file(test::source_dir() / "scenarios/godot/ranger.tscn", 1U << 20U);
  const std::string_view key = "advance_expression = \"";
  const std::size_t first = scene.find(key) + key.size();
  for (const char* rule :
       {"state == State.RUN", "state==State.RUN", "State.RUN == state",
        "state in [State.RUN, State.DASH]", R"(weapon == \"bow\")", "body.health < -2", "aiming",
        "combo == 7", "combo in [4, 9]", "flags & 1 != 0", "pace > 0.2 and pace < 0.8",
        "abs(turn) > 30", "velocity != Vector2(0, 0)", "aim == Vector3(0, 1, 0)", "target != null",
        "(aim - Vector3(0, 0, 0)).length() > 2", "not stick.is_zero_approx()",
        "stick != Vector2(0, 0) and stick.x > 0"}) {
    std::string changed = scene;
    test::Workspace folder;
    folder.write("a.tscn", changed.replace(first, scene.find("\"\n", first) - first, rule));
    const test::ProgramResult trace = folder.shell("gaitkeeper init a.tscn && gaitkeeper trace a");
    EXPECT_EQ(trace.err, "");
    EXPECT_THAT(trace.out, HasSubstr("Idle → Move")) << rule;
  }
}

TEST_F(Init, AFlagThatKeepsTheFirstStateRestsTrue) {
  workspace_.write("a.tscn",
                   test::machine_scene({{"idle", "walk", test::on("not grounded")},
                                        {"walk", "idle", test::on("grounded")},
                                        {"idle", "run", test::on("grounded and running")}}));
  expect_working_suite("a.tscn");
  EXPECT_THAT(workspace_.read("scenarios/a.yaml"), HasSubstr("{at: 0s, set: {grounded: true}}"));
  EXPECT_THAT(workspace_.run("run --coverage").out, HasSubstr("transitions 4/4"));
}

TEST_F(Init, EveryOneShotAndCaseIsTriedHoweverManyThereAre) {
  std::string graph = "enums: {Stance: [stand, kneel, lie]}\nclips: {a: {length: 0.2}}\n";
  std::string parameters = "stance: stand";
  std::string root =
      "{select: {by: stance, cases: {stand: {clip: a}, kneel: {clip: a}, lie: {clip: a}}}}";
  for (int i = 0; i < 26; ++i) {
    parameters += fmt::format(", go{}: false", i);
    graph += fmt::format("{}  n{}: {{one_shot: {{base: {}, shot: {{clip: a}}, fire: go{}}}}}\n",
                         i == 0 ? "nodes:\n" : "", i, root, i);
    root = fmt::format("{{use: n{}}}", i);
  }
  workspace_.write("a.graph.yaml", graph + "parameters: {" + parameters + "}\nroot: " + root);
  expect_working_suite("a.graph.yaml");
  EXPECT_THAT(workspace_.run("run --coverage").out,
              testing::AllOf(HasSubstr("one-shots 26/26"), HasSubstr("cases 3/3")));
}

TEST_F(Init, EveryInputOfATransitionNodeIsRequested) {
  workspace_.write("a.tscn", test::blend_scene("Transition", "input_count = 2"));
  expect_working_suite("a.tscn");
  EXPECT_THAT(workspace_.run("run --coverage").out, HasSubstr("inputs 2/2"));
}

TEST_F(Init, AMachineThatDoesNotLeadToTheOutputNeedsNoCovering) {
  const std::string machine = R"([sub_resource type="AnimationNodeStateMachine" id="loose"]
states/walk/node = SubResource("walk")

)";
  const std::string tree = "[sub_resource type=\"AnimationNodeBlendTree\" id=\"root\"]\n";
  workspace_.write("a.tscn",
                   test::edited(test::blend_scene("Blend2", ""), tree,
                                machine + tree + "nodes/Loose/node = SubResource(\"loose\")\n"));
  expect_working_suite("a.tscn");
  EXPECT_THAT(workspace_.run("run --coverage").out, HasSubstr("Coverage: 2/2"));
}

TEST_F(Init, NothingIsOverwritten) {
  write_graph("a.graph.yaml");
  const std::vector<std::string> mine{".gitattributes", "scenarios/gaitkeeper.yaml",
                                      "scenarios/a.yaml"};
  for (const std::string& path : mine) workspace_.write(path, "# mine\n");
  EXPECT_EQ(workspace_.run("init a.graph.yaml").status, 0);
  for (const std::string& path : mine) EXPECT_EQ(workspace_.read(path), "# mine\n");
  EXPECT_THAT(workspace_.read("scenarios/a_2.yaml"), HasSubstr("graph: ../a.graph.yaml"));
  EXPECT_THAT(workspace_.read("golden/.gitattributes"), HasSubstr("*.trace"));
  EXPECT_THAT(workspace_.run("init a.graph.yaml").out, HasSubstr("nothing was changed"));
  EXPECT_THAT(workspace_.run("init").out, HasSubstr("nothing was changed"));
}

TEST_F(Init, ABadGraphLeavesNothingBehind) {
  workspace_.write("a.graph.yaml", "root: {clip: missing}\n");
  for (const char* graph : {"a.graph.yaml", "absent.graph.yaml", "absent.tscn", "."}) {
    EXPECT_EQ(workspace_.run(std::string("init ") + graph).status, 2) << graph;
  }
  EXPECT_FALSE(exists(workspace_.root() / "scenarios"));
  EXPECT_FALSE(exists(workspace_.root() / ".gitattributes"));
}

}  // namespace
}  // namespace gaitkeeper::runner
