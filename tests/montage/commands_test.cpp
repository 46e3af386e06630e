#include <array>

#include "tests/montage/played.h"

namespace gaitkeeper::test {
namespace {

class MontageCommands : public testing::Test {
 protected:
  MontageCommands() {
    write_graph("", "");
    workspace.write("gaitkeeper.yaml", "");
    write_scenario(
        "timeline: [{at: 0.1s, play: combo}, {at: 3s, play: combo}, {at: 3.3s, play: hit}]");
  }

  void write_graph(const std::string& from, const std::string& to) {
    std::string text = with_montages(R"(
  combo: {clips: [a, b], blend_in: 0.2, blend_out: 0.3, trigger_time: -1, rate: 1,
          sections: [{name: A, at: 0, next: B}, {name: B, at: 1}],
          notifies: [{name: swing, at: 0.5}], curves: {Lock: 1}},
  hit: {clip: turn, group: default},
  unused: {clip: a, sections: [{name: First, at: 0}, {name: Hidden, at: 0.5}]})");
    text.replace(text.find(from), from.size(), to);
    workspace.write("scenarios/g.graph.yaml", text);
  }

  void write_scenario(const std::string& text) {
    workspace.write("scenarios/s.yaml", "graph: g.graph.yaml\nduration: 6s\n" + text);
  }

  Workspace workspace;
};

TEST_F(MontageCommands, AnEditFailsTheGoldenAndIsToldInPlainWords) {
  ASSERT_EQ(workspace.run("approve --all").status, 0);
  EXPECT_THAT(
      workspace.read("golden/s.trace"),
      AllOf(HasSubstr("montage_section combo B"), HasSubstr("montage_ended combo interrupted")));
  EXPECT_EQ(workspace.run("run --strict").status, 0);
  const std::vector<std::array<std::string, 3>> edits{
      {"blend_in: 0.2", "blend_in: 0.1", "the blend-in of combo takes 0.1 s, was 0.2 s"},
      {"blend_out: 0.3", "blend_out: 0.5", "the blend-out of combo takes 0.5 s, was 0.3 s"},
      {"blend_in: 0.2", "blend_in: {duration: 0.2, blend: inertial}", "is an inertial blend"},
      {"trigger_time: -1", "trigger_time: 0", "the blend-out of combo starts"},
      {", next: B", "", "montage `combo` no longer enters section `B`"},
      {"B, at: 1", "B, at: 1.5", "montage `combo` enters section `B` 30 ticks later"},
      {"swing, at: 0.5", "swing, at: 0.6", "`swing`"},
      {"group: default", "group: other", "montage `combo` no longer gets interrupted"},
      {"group: default", "additive: true", "`base`"},
      {"Lock: 1", "Lock: 2", "`Lock`"},
      {"rate: 1,", "rate: 2,", "plays at rate 2"}};
  for (const auto& [from, to, told] : edits) {
    write_graph(from, to);
    const ProgramResult result = workspace.run("diff");
    EXPECT_EQ(result.status, 1) << to;
    EXPECT_THAT(result.out, HasSubstr(told));
  }
}

TEST_F(MontageCommands, AMachineThatASlotStopsAtAnotherTimeIsNoCauseOfItsOwn) {
  const auto write = [&](const std::string& blend, const std::string& always) {
    workspace.write("scenarios/g.graph.yaml",
                    with_montages("combo: {clip: a, blend_in: " + blend + "}, hit: {clip: b}",
                                  "root: {slot: {always_update: " + always +
                                      ", input: {machine: {states: {Idle: {clip: base}}}}}}"));
  };
  write("0.2", "false");
  ASSERT_EQ(workspace.run("approve --all").status, 0);
  write("0.25", "false");
  EXPECT_THAT(workspace.run("diff").out,
              AllOf(HasSubstr("takes 0.25 s"), Not(HasSubstr("machine main"))));
  write("0.2", "true");
  EXPECT_THAT(workspace.run("diff").out, HasSubstr("machine main is in Idle"));
}

TEST_F(MontageCommands, EveryViewOfARunShowsThem) {
  const std::vector<std::array<std::string, 2>> views{
      {"trace s", "combo blends out, interrupted"},
      {"trace s --format csv", "montage_section combo enters section B"},
      {"trace s --format csv", "montage_weight:hit,montage_position:hit"},
      {"trace s --format perfetto", "hit starts"},
      {"trace s --format jsonl", R"("montage":"combo","section":"B","looped":false)"},
      {"explain s --at 3.4s", "interrupted, so it fires no notify"},
      {"run --coverage", "unused: Hidden"}};
  for (const auto& [command, shown] : views) {
    EXPECT_THAT(workspace.run(command).both(), HasSubstr(shown)) << command;
  }
}

TEST_F(MontageCommands, ExpectationsCanAskAboutThem) {
  const auto failures = [&](const std::string& claim) {
    write_scenario("timeline: [{at: 0, play: combo}, {at: 1.5s, play: hit}]\nexpect: [" + claim +
                   "]");
    return workspace.run("run").both();
  };
  EXPECT_THAT(failures(R"(
  {at: 1.2s, that: montage_section(combo) == B and montage_position(combo) > 1.2},
  {at: 1.5s, that: montage_interrupted(combo) and montage_playing(hit) and montage_weight() > 0.9},
  {at: 1.6s, that: montage_blending_out(combo) and not montage_playing(combo)},
  {notify: swing, clip: montage combo, count: 1}, {notify: swing, clip: combo, count: 1},
  {at: 104f, that: montage_ended(combo)})"),
              Not(AnyOf(HasSubstr("expected"), HasSubstr("error"))));
  EXPECT_THAT(failures("{never: montage_interrupted()}"), HasSubstr("expected"));
}

TEST_F(MontageCommands, ExploreFindsTheRequestsThatReachASection) {
  const ProgramResult result = workspace.run("explore s --goal coverage --out found");
  EXPECT_THAT(workspace.shell("cat found/*").out,
              HasSubstr("jump_to: {montage: unused, section: Hidden}"))
      << result.both();
}

TEST_F(MontageCommands, ASlotThatNoNodeHasAndADeepStackAreFindings) {
  write_graph("group: default", "slot: DefaultSlto");
  EXPECT_THAT(workspace.run("lint scenarios/g.graph.yaml").out,
              AllOf(HasSubstr("g.graph.yaml:13:27"), HasSubstr("missing-slot"),
                    HasSubstr("Did you mean 'DefaultSlot'?")));
  write_graph("", "");
  write_scenario(
      "timeline: [{at: 0, play: hit}, {at: 2f, play: hit}, {at: 4f, play: hit}, "
      "{at: 6f, play: hit}, {at: 8f, play: hit}]");
  EXPECT_THAT(workspace.run("lint scenarios/s.yaml").out, HasSubstr("4 instances fading at once"));
}

}  // namespace
}  // namespace gaitkeeper::test
