#include "tests/scenario/fixture.h"
#include "tests/support/fighter.h"

namespace gaitkeeper::runner {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class NativeArguments : public ScenarioFixture {
 protected:
  NativeArguments() {
    workspace.write("scenarios/hero.graph.yaml", R"(
clips:
  swing:
    length: 2
    notifies:
      - {name: hit, at: 0.25, args: [true, 2.0, sword, {b: [0.5, null], a: "1"}]}
      - {name: hit, at: 0.55, args: -1}
      - {name: hit, at: 0.75}
      - {name: trail, at: 0.25, until: 0.55, args: [red]}
      - {name: trail, at: 0.45, until: 0.95, args: [blue]}
      - {name: id, at: 1, args: 9007199254740993}
root: {clip: swing}
)");
  }

  std::string check(const std::string& list) { return failures_of("expect: [" + list + "]"); }
};

TEST_F(NativeArguments, AreAnyDataWithWholeNumbersAsIntegersAndSortedKeys) {
  const Scenario scenario = load("{}");
  const std::vector<sim::Notify>& keys = scenario.catalog().clips[0].notifies;
  EXPECT_EQ(sim::to_string(keys[0].args), R"(true, 2, "sword", {"a": "1", "b": [0.5, null]})");
  EXPECT_EQ(sim::to_string(keys[1].args), "-1");
  EXPECT_TRUE(keys[2].args.empty());
  EXPECT_THAT(sim::to_string(keys[5].args), HasSubstr("9007199254740993"));
}

TEST_F(NativeArguments, ChooseWhichNotifiesCount) {
  EXPECT_EQ(check(R"({notify: hit, count: 3}, {notify: hit, args: [-1.0], count: 1, at: 5f},
      {notify: hit, args: [], count: 1}, {notify: hit, args: ["-1"], count: 0},
      {notify: hit, args: [true], count: 0},
      {notify: hit, args: [true, 2, sword, {a: "1", b: [0.5, null]}], count: 1},
      {notify: hit, args: [1, 2, sword, {a: "1", b: [0.5, null]}], count: 0},
      {notify: hit, args: [true, 2, sword, {a: "1"}], count: 0})"),
            "");
  EXPECT_THAT(check("{notify: hit, args: [7], from: 0.4s}"),
              HasSubstr("hit never fires like that; it comes otherwise at 0.600 s (args [-1]), at "
                        "0.800 s (no args)"));
}

TEST_F(NativeArguments, ChooseAmongNotifiesInExpressions) {
  EXPECT_EQ(check(R"x({always: "notify(hit, [-1]) == (tick == 5)"},
      {always: "notify_active(trail, ['red']) == (tick >= 2 and tick <= 5)"},
      {at: 8f, that: notify_active(trail)})x"),
            "");
  EXPECT_THAT(error_of("expect: [{never: 'notify(hit, [time])'}]"), HasSubstr("written out"));
  EXPECT_THAT(error_of("expect: [{never: 'notify(hit, true)'}]"), HasSubstr("are one list"));
  EXPECT_THAT(error_of("expect: [{notify: hit, target: Sword}]"), HasSubstr("has a target"));
}

class GodotKeys : public ScenarioFixture {
 protected:
  GodotKeys() { workspace.write("scenarios/fighter.tscn", test::fighter_scene()); }

  static std::string expecting(const std::string& list) {
    return std::string(test::kJabScenario) + "expect: [" + list + "]";
  }
  std::string check(const std::string& list) { return failures_of(expecting(list)); }
  std::string refusal(const std::string& list) { return error_of(expecting(list)); }
};

TEST_F(GodotKeys, MethodKeysAreToldApartByTargetAndArguments) {
  EXPECT_EQ(check(R"x({notify: set_damage, args: [true, [0.1, 2]], count: 1},
      {notify: set_damage, args: [true, Vector2(0.1, 2)], count: 1},
      {notify: set_damage, args: [true, Vector2(0.1, 20)], count: 0},
      {notify: set_damage, args: [false], count: 2}, {notify: set_damage, target: Hitbox, count: 2},
      {notify: set_damage, target: Shield, args: false, count: 1},
      {always: "notify(set_damage, 'Shield') == (tick == 12)"},
      {never: "notify(set_damage, Shield, [true, [0.1, 2]])"})x"),
            "");
  EXPECT_THAT(check("{notify: set_damage, target: Shield, args: [true]}"),
              HasSubstr("(target Hitbox, args [true, Vector2(0.1, 2.0)])"));
  EXPECT_THAT(refusal("{notify: set_damage, target: Sheild}"), HasSubstr("Did you mean 'Shield'?"));
  EXPECT_THAT(refusal("{never: 'notify(set_damage, Sheild)'}"),
              AllOf(HasSubstr("test.yaml:5:"), HasSubstr("Did you mean 'Shield'?")));
}

TEST_F(GodotKeys, AudioAndAnimationKeysAreNotNotifies) {
  EXPECT_EQ(check(R"x({audio: Sfx, count: 1, at: 9f}, {audio: Sfx, args: "res://hit.wav", count: 1},
      {animation: Effects, args: [flash], count: 1}, {animation: Effects, args: [fade], count: 0},
      {always: "audio(Sfx) == (tick == 9)"})x"),
            "");
  EXPECT_THAT(check("{audio: Sfx, args: 'res://miss.wav'}"), HasSubstr("res://hit.wav"));
  EXPECT_THAT(refusal("{notify: Sfx}"), HasSubstr("Write `audio`"));
  EXPECT_THAT(refusal("{audio: Sxf}"), HasSubstr("unknown audio track 'Sxf'"));
}

TEST_F(GodotKeys, PropertiesHaveTheTypesOfTheirTracks) {
  EXPECT_EQ(check(R"x({always: 'property("Hitbox:monitoring") == (tick >= 8 and tick < 12)'},
      {at: 2f, that: 'property("Sprite:position").x == 0.1 and property("Sprite:position:y") == 2'},
      {at: 7f, that: 'property("Sprite:modulate:a") == 0.3 and property("Sprite:modulate:0") == 1'},
      {at: 7f, that: 'property("Label:text") == "pow" and property("Sprite:frame") == 3'},
      {after: 'property("Hitbox:monitoring")', within: 4f, that: 'not property("Hitbox:monitoring")'})x"),
            "");
  EXPECT_THAT(
      check(
          R"x({at: 11f, that: 'property("Sprite:frame") == 3 or property("Label:text") == "x"'})x"),
      HasSubstr(R"x(property("Sprite:frame") = 4, property("Label:text") = pow)x"));
}

TEST_F(GodotKeys, AWrongPropertyIsRefusedWithARemedy) {
  const auto reading = [&](const std::string& path) {
    return refusal("{never: 'property(\"" + path + "\") == 1'}");
  };
  EXPECT_THAT(reading("Hitbox:monitorng"), HasSubstr("Did you mean 'Hitbox:monitoring'?"));
  EXPECT_THAT(reading("Sprite:modulate"), HasSubstr("Sprite:modulate:a"));
  EXPECT_THAT(reading("Sprite:position:z"), HasSubstr("It has 2 parts"));
  EXPECT_THAT(reading("Sprite:frame:x"), HasSubstr("not a vector"));
}

TEST_F(GodotKeys, APropertyThatNothingHasWrittenDecidesNothing) {
  // In this mode only a key writes the property, and the first is in tick 5.
  workspace.write("scenarios/fighter.tscn",
                  test::fighter_scene("deterministic = false\ncallback_mode_discrete = 0\n"));
  for (const char* form :
       {R"x({never: 'property("Hitbox:monitoring")', until: 7f})x",
        R"x({at: 0, that: 'not property("Hitbox:monitoring")'})x",
        R"x({after: 'not property("Hitbox:monitoring")', within: 0, that: true})x",
        R"x({at: 5f, that: 'not prev(property("Hitbox:monitoring"))'})x"}) {
    EXPECT_THAT(check(form), AllOf(HasSubstr("cannot be told"),
                                   HasSubstr("\"Hitbox:monitoring\" has no value")));
  }
  EXPECT_THAT(
      check(R"x({after: tick == 1, within: 1f, that: 'not property("Hitbox:monitoring")'})x"),
      HasSubstr("has no value yet"));
  EXPECT_EQ(check(R"x({never: 'property("Hitbox:monitoring")', from: 5f, until: 7f},
      {never: 'written("Hitbox:monitoring") and property("Hitbox:monitoring")', until: 7f},
      {at: 6f, that: 'not prev(property("Hitbox:monitoring"))'},
      {after: 'property("Hitbox:monitoring")', within: 0, that: tick == 8})x"),
            "");
}

}  // namespace
}  // namespace gaitkeeper::runner
