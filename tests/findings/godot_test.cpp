#include <fmt/core.h>

#include "tests/findings/lint_support.h"

namespace gaitkeeper::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Looping clips `idle`, `walk` and `run` with a node each, and the tree whose root is "root".
std::string scene_with(const std::string& resources, const std::string& run_keys = "") {
  std::string text = "[gd_scene format=3]\n";
  for (const std::string clip : {"idle", "walk", "run"}) {
    text += fmt::format(R"(
[sub_resource type="Animation" id="{0}_clip"]
loop_mode = 1
{1}
tracks/0/type = "value"
tracks/0/path = NodePath("Arms:rotation")

[sub_resource type="AnimationNodeAnimation" id="{0}"]
animation = &"{0}"
)",
                        clip, clip == "run" ? run_keys : "");
  }
  return text + R"(
[sub_resource type="AnimationLibrary" id="library"]
_data = {&"idle": SubResource("idle_clip"), &"walk": SubResource("walk_clip"), &"run": SubResource("run_clip")}
)" + resources +
         R"(
[node name="Hero" type="Node2D"]

[node name="AnimationTree" type="AnimationTree" parent="."]
libraries = {&"": SubResource("library")}
tree_root = SubResource("root")
)";
}

struct GodotEdge {
  std::string from;
  std::string to;
  std::string properties;
};

std::string on(const std::string& expression) {
  return "advance_mode = 2\nadvance_expression = \"" + expression + "\"\n";
}

std::string machine_scene(std::vector<GodotEdge> edges) {
  edges.insert(edges.begin(), {"Start", "idle", "advance_mode = 2"});
  std::string resources;
  std::string list;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    resources += fmt::format(
        "\n[sub_resource type=\"AnimationNodeStateMachineTransition\" id=\"edge{}\"]\n{}\n", i,
        edges[i].properties);
    list += fmt::format(R"({}"{}", "{}", SubResource("edge{}"))", i > 0 ? ", " : "", edges[i].from,
                        edges[i].to, i);
  }
  return scene_with(resources + R"(
[sub_resource type="AnimationNodeStateMachine" id="root"]
states/idle/node = SubResource("idle")
states/walk/node = SubResource("walk")
states/run/node = SubResource("run")
transitions = [)" + list +
                    "]\n");
}

/// A blend tree of one node, `Op`, over idle and run.
std::string blend_scene(const std::string& type, const std::string& properties,
                        const std::string& run_keys = "") {
  return scene_with(fmt::format(R"(
[sub_resource type="AnimationNode{}" id="op"]
{}

[sub_resource type="AnimationNodeBlendTree" id="root"]
nodes/Op/node = SubResource("op")
nodes/idle/node = SubResource("idle")
nodes/run/node = SubResource("run")
node_connections = [&"output", 0, &"Op", &"Op", 0, &"idle", &"Op", 1, &"run"]
)",
                                type, properties),
                    run_keys);
}

class GodotFindings : public Linting {
 protected:
  Codes lint_scene(const std::string& scene) {
    workspace.write("hero.tscn", scene);
    return lint("hero.tscn");
  }
  Codes lint_played(const std::string& scene, const std::string& timeline) {
    workspace.write("hero.tscn", scene);
    workspace.write("play.yaml", "graph: hero.tscn\nduration: 3s\ntimeline: [" + timeline + "]");
    return lint("play.yaml");
  }
};

TEST_F(GodotFindings, TheLastOfTwoOverlappingExitsWins) {
  EXPECT_THAT(lint_scene(machine_scene(
                  {{"idle", "walk", on("speed > 100")}, {"idle", "run", on("speed > 300")}})),
              ElementsAre("ambiguous-transition"));
  EXPECT_THAT(message(), HasSubstr("run wins only by being declared last"));
  EXPECT_THAT(lint_scene(machine_scene(
                  {{"idle", "run", on("speed > 300")}, {"idle", "walk", on("speed > 100")}})),
              ElementsAre("ambiguous-transition", "shadowed-transition"));
  EXPECT_THAT(lint_scene(machine_scene({{"idle", "walk", on("speed > 100")},
                                        {"idle", "run", on("speed > 300") + "priority = 0"}})),
              IsEmpty());
}

TEST_F(GodotFindings, ExitsForTravelNeitherTieNorShadow) {
  EXPECT_THAT(lint_scene(machine_scene({{"idle", "walk", ""}, {"idle", "run", ""}})), IsEmpty());
}

TEST_F(GodotFindings, AStateIsUnreachableOnlyWhereNothingSuggestsTravel) {
  const std::string by_rules = machine_scene({{"idle", "walk", on("moving")}});
  EXPECT_THAT(lint_scene(by_rules), ElementsAre("unreachable-state"));
  EXPECT_THAT(lint_played(by_rules, "{at: 0, set: {moving: false}}, {at: 1, travel: run}"),
              IsEmpty());
  EXPECT_THAT(lint_scene(machine_scene({{"idle", "walk", ""}})), IsEmpty());
}

TEST_F(GodotFindings, AtEndOutOfALoopIsStuck) {
  const auto leaving_walk = [](const std::string& more) {
    return machine_scene({{"idle", "walk", on("moving")},
                          {"walk", "run", "advance_mode = 2\nswitch_mode = 2\n" + more}});
  };
  EXPECT_THAT(lint_scene(leaving_walk("")), ElementsAre("stuck-state"));
  EXPECT_THAT(lint_scene(leaving_walk("break_loop_at_end = true")), IsEmpty());
}

TEST_F(GodotFindings, AMisspeltFilterPathIsUnknown) {
  const auto filter = [](const std::string& path) {
    return blend_scene("Blend2", "filter_enabled = true\nfilters = [\"" + path + "\"]");
  };
  EXPECT_THAT(lint_scene(filter("Arm:rotation")), ElementsAre("unknown-filter-path"));
  EXPECT_THAT(lint_scene(filter("Arms:rotation")), IsEmpty());
}

TEST_F(GodotFindings, SyncOverUnequalLengthsMismatches) {
  EXPECT_THAT(lint_scene(blend_scene("Blend2", "sync = true", "length = 0.6")),
              ElementsAre("phase-mismatch"));
  EXPECT_THAT(lint_scene(blend_scene("Blend2", "sync = true")), IsEmpty());
}

TEST_F(GodotFindings, ATransitionNodeReversedInMidFadePops) {
  const std::string scene =
      blend_scene("Transition", "xfade_time = 0.3\ninput_0/name = \"a\"\ninput_1/name = \"b\"");
  const auto back_at = [](const std::string& time) {
    return "{at: 0, set: {parameters/Op/transition_request: a}},"
           "{at: 1, set: {parameters/Op/transition_request: b}},"
           "{at: " +
           time + ", set: {parameters/Op/transition_request: a}}";
  };
  EXPECT_THAT(lint_played(scene, back_at("1.15")), ElementsAre("weight-pop"));
  EXPECT_NEAR(findings[0]["time"], 1.15 + 1.0 / 60, 1e-9);
  EXPECT_THAT(lint_played(scene, back_at("1.5")), IsEmpty());
}

TEST_F(GodotFindings, RulesThatAlternateAsFastAsTheirFadesFlicker) {
  const auto back_when = [](const std::string& rule) {
    return machine_scene({{"idle", "walk", on("speed > 100") + "xfade_time = 0.3"},
                          {"walk", "idle", on(rule) + "xfade_time = 0.3"},
                          {"run", "idle", ""}});
  };
  EXPECT_THAT(lint_played(back_when("speed < 120"), "{at: 0, set: {speed: 110}}"),
              ElementsAre("flicker"));
  EXPECT_THAT(lint_played(back_when("speed < 80"), "{at: 0, set: {speed: 110}}"), IsEmpty());
}

TEST_F(GodotFindings, AMisspeltVariableIsUnusedAndLeavesTheRealOneUnfed) {
  const std::string scene =
      machine_scene({{"idle", "walk", on("velocity.x > 1")}, {"walk", "run", on("sprinting")}});
  EXPECT_THAT(lint_played(scene, "{at: 0, set: {velocity: [0, 0], sprintng: true}}"),
              ElementsAre("unfed-variable", "unused-input"));
  EXPECT_THAT(message(0), testing::EndsWith("never sets: 'sprinting'"));
  EXPECT_EQ(findings[1]["remedy"], "Did you mean 'sprinting'?");
  EXPECT_THAT(lint_played(scene, "{at: 0, set: {velocity: [0, 0], sprinting: false}}"), IsEmpty());
}

TEST_F(GodotFindings, AProjectFolderIsSearchedForScenesWithTrees) {
  workspace.write("game/actors/hero.tscn", machine_scene({{"idle", "walk", on("moving")}}));
  workspace.write("game/menu.tscn", "[gd_scene format=3]\n[node name=\"Menu\" type=\"Control\"]\n");
  EXPECT_THAT(lint("game"), ElementsAre("unreachable-state"));
}

}  // namespace
}  // namespace gaitkeeper::test
