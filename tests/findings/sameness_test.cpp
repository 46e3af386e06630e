#include <algorithm>

#include "tests/findings/godot_scenes.h"
#include "tests/support/paths.h"

namespace gaitkeeper::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// What lint finds must not depend on how a graph was spelt or saved.
using Sameness = GodotFindings;

TEST_F(Sameness, ABinarySceneHasTheFindingsOfItsText) {
  // Godot 4.6.3 saved the one as the other.
  const auto said_of = [&](const std::string& file) {
    const Codes codes = lint("'" + (source_dir() / "tests/findings/scenes" / file).string() + "'");
    std::vector<std::string> said;
    for (std::size_t i = 0; i < codes.size(); ++i) said.push_back(codes[i] + ": " + message(i));
    std::ranges::sort(said);
    return said;
  };
  const std::vector<std::string> of_text = said_of("faulty.tscn");
  // A tie and a stuck state, and two each of bad expressions, missing clips, shadowed exits and
  // unreachable states. The node that two states share is reported once.
  EXPECT_EQ(of_text.size(), 10);
  EXPECT_EQ(said_of("faulty.scn"), of_text);
}

TEST_F(Sameness, GodotRulesMeanTheSameHoweverTheyAreSpelt) {
  const std::vector<std::pair<std::string, std::string>> wider_and_narrower{
      {"speed > 2", "speed > 5"},
      {"2<speed", "self.speed>10/2"},
      {"body.get_speed() > 2", "body . get_speed( ) > 5 && !hit"},
      {R"(stats[\"pace\"] > 2)", "not (stats.pace <= 5)"},
      {R"(weapon in [\"bow\", \"axe\"])", "weapon == 'bow'"},
      {"target != null", "null != target and hit == true"},
      {"(a - b).length() > 2", "(a-b).length() >= 7 / 2"},
  };
  for (const auto& [wider, narrower] : wider_and_narrower) {
    const auto scene = [](const std::string& first, const std::string& second) {
      return machine_scene(
          {{"idle", "walk", on(first) + "priority = 0"}, {"idle", "run", on(second)}});
    };
    EXPECT_THAT(lint_scene(scene(wider, narrower)), ElementsAre("shadowed-transition")) << wider;
    EXPECT_THAT(lint_scene(scene(narrower, wider)), IsEmpty()) << wider;
  }
}

TEST_F(Sameness, AConditionIsUnderstoodWhateverItsName) {
  for (const std::string name : {"go", "go on", "2-hand", "été", "a > b"}) {
    const std::string condition = "advance_condition = &\"" + name + "\"\n";
    EXPECT_THAT(
        lint_scene(machine_scene({{"idle", "walk", "advance_mode = 2\npriority = 0\n" + condition},
                                  {"idle", "run", on("speed > 2") + condition}})),
        ElementsAre("shadowed-transition"))
        << name;
  }
}

TEST_F(Sameness, NativeRulesMeanTheSameHoweverTheyAreSpelt) {
  const std::string names =
      "constants: {far: 5}\ndefine: {'over(a, b)': a > b, aimed: 'over(aim, far)'}";
  for (const std::string narrower :
       {"aim > 5", "10/2<aim", "aimed", "'over(aim, far + 1)'", "aimed == true"}) {
    EXPECT_THAT(lint_graph(gaits("\n      - {from: Idle, to: Walk, when: aim > 2, priority: 0}"
                                 "\n      - {from: Idle, to: Run, when: " +
                                     narrower + "}",
                                 names)),
                ElementsAre("shadowed-transition"))
        << narrower;
  }
}

TEST_F(Sameness, QuestionsAboutDifferentStatesAreDifferent) {
  const auto exits = [](const std::string& second) {
    return gaits(
        "\n      - {from: Idle, to: Walk, when: weight(Walk) > 0.2, priority: 0}"
        "\n      - {from: Idle, to: Run, when: " +
        second + " > 0.5}");
  };
  EXPECT_THAT(lint_graph(exits("weight('Walk')")), ElementsAre("shadowed-transition"));
  EXPECT_THAT(lint_graph(exits("weight(Run)")), IsEmpty());
}

TEST_F(Sameness, AutomaticExitsTieOnlyIfTheyAreKnownToFallDueTogether) {
  const auto exits = [](const std::string& first, const std::string& second) {
    return gaits("\n      - {from: Idle, to: Walk, auto: true, " + first +
                 "}"
                 "\n      - {from: Idle, to: Run, auto: true, " +
                 second + "}");
  };
  EXPECT_THAT(lint_graph(exits("duration: 0.1", "duration: 0.1")),
              ElementsAre("ambiguous-transition"));
  EXPECT_THAT(lint_graph(exits("duration: aim + 0.1", "duration: aim + 0.4")), IsEmpty());
  EXPECT_THAT(lint_graph(exits("duration: 0", "duration: aim + 0.4")), IsEmpty());
  EXPECT_THAT(lint_graph(exits("trigger_time: 0.1", "trigger_time: 0.4")), IsEmpty());
}

TEST_F(Sameness, OnlyAnExpectationThatReadsMovementExcusesAControl) {
  const std::string graph =
      "parameters: {play_speed: 1.0}\ndefine: {airborne: not on_ground}\n"
      "clips: {move: {length: 1}}\nroot: {clip: move, rate: play_speed}";
  const auto with = [&](const std::string& claim) {
    return lint_run(
        graph, "duration: 1s\ntimeline: [{at: 0, jump: true}]\nexpect: [{always: " + claim + "}]");
  };
  EXPECT_THAT(with("play_speed > 0"), ElementsAre("unused-input"));
  EXPECT_THAT(with("weight(move) > 0"), ElementsAre("unused-input"));
  EXPECT_THAT(with("speed < 1"), IsEmpty());
  EXPECT_THAT(with("airborne or tick >= 0"), IsEmpty());
}

TEST_F(Sameness, StatesWhoseNamesLookLikeMessagesStayApart) {
  EXPECT_THAT(lint_graph("clips: {a: {length: 1}}\nroot: {machine: {states: {A: {clip: a}, 'x: 1': "
                         "{clip: a}, 'x: 2': {clip: a}}}}"),
              ElementsAre("unreachable-state", "unreachable-state"));
}

}  // namespace
}  // namespace gaitkeeper::test
