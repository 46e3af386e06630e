#include <gmock/gmock.h>

#include "tests/godot/scene.h"

namespace gaitkeeper::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kGame = R"yaml({at: 0, set: {
  speed: 2.5, zero: 0.0, n: 3, z: 0, yes: true, no: false, mode: run, empty: "", state: 1,
  v2: [0.5, -1.0], v3: [1.0, 2.0, -2.0], vt: [0.1, 0.3], still: [0, 0], State.RUN: 1, State.IDLE: 0,
  body.velocity: [0.0, -3.0, 4.0], body.hp: 5, body.is_on_floor(): true, is_on_wall(): false,
  get_parent().speed: 4.0, get_parent().velocity: [3.0, 4.0], get_velocity(): [1.0, 0.0],
  'get_node("Legs").hurt': true}})yaml";

Stage stage_for(const std::string& expression) {
  return Stage(scene_with(machine_nodes(advancing_on(expression), "root")));
}

bool passes(const std::string& expression, const std::string& timeline = kGame) {
  return stage_for(expression).play(3, timeline).state() == "run";
}

// The verdicts in the next two tests are those of Godot 4.6.3.

TEST(AdvanceExpression, IsTrueWhereGodotSaysSo) {
  // clang-format off
  for (const char* expression : {
      "self.speed > 2", "self.body.hp == 5", "!self.is_on_wall()", R"(self["speed"] > 2)",
      R"(get("speed") > 2)", "not is_on_wall() and body.is_on_floor()", R"(get_node("Legs").hurt)",
      "self.get_parent().speed >= 4", "get_parent().velocity.length() == 5", "get_velocity().x > 0",
      "get_parent().velocity", "get_parent().velocity != Vector2()", "!empty", "mode",
      "state == State.RUN", "state in [State.RUN, State.IDLE]", R"(state == State["RUN"])",
      "mode == 'run'", R"(mode in ["walk", "run"])", "body != null", "speed != null", "!null",
      "v2[1] < 0", "Vector2(v3.x, v3.z).length() > 2", "(v3 * Vector3(1, 0, 1)).length() > 2",
      "v3.slide(Vector3(0,1,0)).length() > 2", "v2.cross(vt) > 0", "v3.angle_to(body.velocity) > 1",
      "vt.x > 0.1", "n / 2 == 1", "n == 3.0", "-2 ** 2 == -4", "n << 1 == 6", "!speed > 3",
      "wrapi(n, 0, 2) == 1", "remap(speed, 0, 5, 0, 1) == 0.5", "move_toward(speed, 0, 1) == 1.5",
      "angle_difference(0, speed) > 2", "!is_nan(speed)", "yes if n else no"}) {
    // clang-format on
    EXPECT_TRUE(passes(expression)) << expression;
  }
}

TEST(AdvanceExpression, IsFalseWhereGodotSaysSo) {
  // clang-format off
  for (const char* expression : {
      "self.is_on_wall()", "!get_parent().velocity", "!mode", "body == null", "missing == null",
      "!missing", "mode and yes", "v2 and yes", "yes == 1", "v2 != 0", R"(speed != "a")",
      "speed % 2 > 0", "n / z == 0", "n in [3.0]", "0 < speed < 3", "vt.x == 0.1", "yes == !no",
      "get_parent().velocity != Vector2.ZERO", R"(mode == &"run")", "$Legs.hurt", "True",
      "lerp(0.0, 10, 0.5) == 5", "n not in [1]"}) {
    // clang-format on
    EXPECT_FALSE(passes(expression)) << expression;
  }
}

TEST(AdvanceExpression, AZeroVectorIsFalse) {
  EXPECT_TRUE(passes("!velocity", "{at: 0, set: {velocity: [0, 0, 0]}}"));
  EXPECT_FALSE(passes("!velocity", "{at: 0, set: {velocity: [0, 0, 0.1]}}"));
}

TEST(AdvanceExpression, AnOwnerIsNullUntilAMemberIsSet) {
  EXPECT_TRUE(passes("target == null", "{at: 0, set: {target: null}}"));
  EXPECT_TRUE(passes("target != null", "{at: 0, set: {target: null, target.health: 3}}"));
}

TEST(AdvanceExpression, AVectorAndItsPartsStayInStep) {
  const std::string rising = "velocity.y > 3 and velocity.length() == 5";
  EXPECT_TRUE(passes(rising, "{at: 0, set: {velocity: [3, 0, 0], velocity.y: 4}}"));
  EXPECT_FALSE(passes(rising, "{at: 0, set: {velocity.y: 4, velocity: [5, 0, 0]}}"));
  EXPECT_TRUE(passes("velocity.y > 3", "{at: 0, set: {velocity.y: 4}}"));
}

TEST(AdvanceExpression, WhatIsNotComputedCanBeAnsweredByItsText) {
  EXPECT_TRUE(
      passes(R"(mode.begins_with("ru"))", R"x({at: 0, set: {"mode.begins_with('ru')": true}})x"));
  EXPECT_THAT(stage_for("randf() < 0.5").play(1).finding_codes(), ElementsAre("unsupported"));
  EXPECT_TRUE(passes("randf() < 0.5", "{at: 0, set: {randf(): 0.25}}"));
}

TEST(AdvanceExpression, WhatGodotCannotParseIsReported) {
  for (const char* expression : {"speed = 2", "v != Vector2.ZERO", "(a", "a if b else c"}) {
    EXPECT_THAT(stage_for(expression).play(1).finding_codes(), ElementsAre("invalid-expression"))
        << expression;
  }
  EXPECT_THAT(stage_for("speed == 2").play(1).finding_codes(), IsEmpty());
}

TEST(AdvanceExpression, AnUnfedInputIsReportedByEveryCommandThatPlays) {
  Stage stage = stage_for("speed > 1 and not body.is_on_floor()");
  for (const char* command : {"run", "lint", "trace"}) {
    const std::string said =
        stage.run(command, "duration: 5f\ntimeline: [{at: 0, set: {speed: 2}}]").both();
    EXPECT_THAT(said, HasSubstr("unfed-variable")) << command;
    EXPECT_THAT(said, HasSubstr("'body.is_on_floor()'")) << command;
  }
  const std::string fed =
      "duration: 5f\ntimeline: [{at: 0, set: {speed: 2, body.is_on_floor(): true}}]";
  EXPECT_EQ(stage.run("trace", fed).err, "");
}

}  // namespace
}  // namespace gaitkeeper::test
