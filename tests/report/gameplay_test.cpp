#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>
#include <vector>

#include "tests/support/fighter.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::runner {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

/// Arguments, properties and blends in each format. `jab` is a Godot scene, and `hit` a native
/// graph.
class GameplayExport : public testing::Test {
 protected:
  GameplayExport() {
    workspace_.write("fighter.tscn", test::fighter_scene());
    workspace_.write("jab.yaml", test::kJabScenario);
    write_graph("1.5");
    workspace_.write("hit.yaml", "graph: hit.graph.yaml\nrate: 10\nduration: 1s\n");
  }

  void write_graph(const std::string& argument) {
    workspace_.write("hit.graph.yaml", R"(
clips:
  a: {length: 2, notifies: [{name: hit, at: 0.15, args: [)" +
                                           argument + R"(, {"k\"": [null]}]}]}
  b: {length: 2}
blend_profiles: {Feet: {mode: time_factor, bones: [{bone: foot, factor: 0.5}]}}
root:
  one_shot:
    fire: tick == 7
    fade_in: 0.2
    curve: linear
    filter: [arm]
    shot: {clip: b}
    base:
      inertialize:
        input:
          machine:
            states: {A: {clip: a}, B: {clip: b}}
            transitions:
              - {from: A, to: B, when: false}
              - {from: A, to: B, when: tick == 3, duration: 0.1, curve: linear, profile: Feet}
              - {from: B, to: A, when: tick == 5, duration: 0.3, blend: inertial}
)");
  }

  std::string output(const std::string& arguments) {
    const test::ProgramResult result = workspace_.run(arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    return result.out;
  }

  std::vector<json> frames(const std::string& scenario) {
    std::istringstream lines(output("trace " + scenario + " --format jsonl"));
    std::vector<json> parsed;
    for (std::string line; std::getline(lines, line);) parsed.push_back(json::parse(line));
    return parsed;
  }

  test::Workspace workspace_;
};

TEST_F(GameplayExport, JsonLinesHaveGodotsKeysAndProperties) {
  const std::vector<json> jab = frames("jab.yaml");
  EXPECT_EQ(jab.at(8)["events"], R"([{"type": "notify", "name": "set_damage", "clip": "jab",
      "target": "Hitbox", "args": [true, [0.1, 2]]}])"_json);
  EXPECT_EQ(jab.at(9)["events"].at(0)["type"], "audio");
  EXPECT_EQ(jab.at(9)["events"].at(0)["args"].at(0), "res://hit.wav");
  EXPECT_EQ(jab.at(10)["events"].at(0)["args"], R"(["flash"])"_json);
  const json properties = jab.at(8)["properties"];
  EXPECT_EQ(properties["Hitbox:monitoring"], true);
  EXPECT_EQ(properties["Sprite:frame"], 3);
  EXPECT_EQ(properties["Label:text"], "pow");
  EXPECT_NEAR(properties["Sprite:modulate"].at(3).get<double>(), 0.3, 1e-6);
}

TEST_F(GameplayExport, JsonLinesSayWhichTransitionFiredAndHowThingsBlend) {
  const std::vector<json> hit = frames("hit.yaml");
  EXPECT_EQ(hit.at(1)["events"].at(0)["args"], R"([1.5, {"k\"": [null]}])"_json);
  EXPECT_EQ(hit.at(1)["properties"], json::object());
  EXPECT_EQ(hit.at(3)["events"].at(0), R"({"type": "transition", "machine": "main", "from": "A",
      "to": "B", "transition": 1, "rule": "tick == 3",
      "blend": {"kind": "crossfade", "duration": 0.1, "curve": "linear", "profile": "Feet"}})"_json);
  EXPECT_EQ(hit.at(5)["events"].at(0)["blend"]["kind"], "inertial");
  EXPECT_EQ(hit.at(7)["blends"], R"([{"name": "the fade-in of b", "kind": "crossfade",
      "duration": 0.2, "curve": "linear"}])"_json);
}

TEST_F(GameplayExport, TextCsvAndPerfettoShowTheSame) {
  EXPECT_THAT(output("trace jab.yaml"),
              AllOf(HasSubstr("notify     set_damage in jab (target Shield, args [false])"),
                    HasSubstr("animation  Effects in jab (args [\"flash\"])"),
                    HasSubstr("property   Hitbox:monitoring = true")));
  EXPECT_THAT(output("trace hit.yaml"),
              HasSubstr("blend      crossfade over 0.1 s, curve linear, profile Feet"));
  EXPECT_THAT(
      output("trace jab.yaml --format csv"),
      AllOf(HasSubstr(",arguments,blends,property:"), HasSubstr("property:Sprite:modulate.w"),
            HasSubstr("audio Sfx"), HasSubstr("set_damage (target Shield, args [false])")));
  const std::string perfetto = output("trace jab.yaml --format perfetto");
  EXPECT_TRUE(json::accept(perfetto));
  EXPECT_THAT(perfetto, AllOf(HasSubstr(R"("args":{"target":"Shield","args":[false]})"),
                              HasSubstr("audio keys"),
                              HasSubstr(R"("property: Hitbox:monitoring","args":{"value":1})")));
}

TEST_F(GameplayExport, TheDigestChangesWithAnArgument) {
  const std::string before = output("trace hit.yaml --format digest");
  write_graph("1.50");
  EXPECT_EQ(output("trace hit.yaml --format digest"), before);
  write_graph("2");
  EXPECT_NE(output("trace hit.yaml --format digest"), before);
}

TEST_F(GameplayExport, ExplainShowsCallsChangesBlendsAndFilters) {
  EXPECT_THAT(output("explain jab.yaml --at 8f"),
              AllOf(HasSubstr("fires at weight 1 (target Hitbox, args [true, Vector2(0.1, 2.0)])"),
                    HasSubstr("Properties that change:\n  Hitbox:monitoring: false → true\n\n"),
                    HasSubstr("  Sprite:frame: 3\n")));
  EXPECT_THAT(output("explain jab.yaml --at 9f"), HasSubstr("the audio key Sfx of jab fires"));
  EXPECT_THAT(output("explain hit.yaml --at 5f"), HasSubstr("Blend of B → A: inertial over 0.3 s"));
  EXPECT_THAT(
      output("explain hit.yaml --at 7f"),
      AllOf(HasSubstr("the fade-in of b: crossfade over 0.2 s"), HasSubstr("plays b on: arm")));
}

}  // namespace
}  // namespace gaitkeeper::runner
