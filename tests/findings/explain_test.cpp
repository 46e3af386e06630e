#include "tests/findings/godot_scenes.h"

namespace gaitkeeper::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Explain : public testing::Test {
 protected:
  Explain() {
    workspace_.write("hero.graph.yaml", R"(parameters: {hit: false, pace: 0.0}
clips:
  idle: {length: 2, loop: true}
  run: {length: 0.6, loop: true, notifies: [{name: foot_l, at: 0.05}]}
  flinch: {length: 1}
root:
  machine:
    states: {Idle: {clip: idle}, Run: {clip: run}, Hit: {clip: flinch}}
    transitions:
      - {from: Idle, to: Run, when: pace > 10}
      - {from: Run, to: Idle, when: pace < 5}
      - {from: [Idle, Run], to: Hit, when: hit, duration: 0.1, priority: 0}
      - {id: recover, from: Hit, to: Idle, auto: true}
      - {from: Hit, to: Run, when: pace > 100, priority: 2}
)");
    workspace_.write("play.yaml", R"(graph: hero.graph.yaml
duration: 3s
timeline:
  - {at: 0.5s, set: {pace: 25}}
  - {at: 1s, set: {pace: 0, hit: true}, for: 1f}
  - {at: 62f, set: {pace: 200}, for: 1f}
  - {at: 2.5s, hitch: 100ms}
)");
  }

  ProgramResult run(const std::string& options) {
    return workspace_.run("explain play.yaml " + options);
  }
  std::string at(const std::string& time) { return run("--at " + time).both(); }

 private:
  Workspace workspace_;
};

TEST_F(Explain, ShowsEachExitsFateAndOperands) {
  EXPECT_THAT(at("0.5s"), AllOf(HasSubstr("tick 30:"), HasSubstr("Idle → Run: taken"),
                                HasSubstr("`pace > 10`, priority 1, hero.graph.yaml:10:"),
                                HasSubstr("pace = 25"), HasSubstr("Idle → Hit: false"),
                                HasSubstr("hit = false")));
  EXPECT_THAT(at("1"), AllOf(HasSubstr("Run → Hit: taken"), HasSubstr("Run → Idle: outranked")));
  EXPECT_THAT(at("62f"), HasSubstr("Hit → Run: blocked"));
  EXPECT_THAT(at("1500ms"), HasSubstr("Hit → Idle [recover]: waiting for the clip's end"));
}

TEST_F(Explain, ShowsTheStackTheWeightsAndWhyANotifyWasDropped) {
  EXPECT_THAT(
      at("32f"),
      AllOf(HasSubstr("Weights: Idle 0.75, Run 0.25"),
            HasSubstr("Idle → Run: 0.05 of 0.2 s, alpha 0.25"),
            HasSubstr("foot_l of run is dropped: its weight is 0.25, below the threshold of 0.4")));
}

TEST_F(Explain, LeadsAReaderWhoIsAFewTicksOff) {
  EXPECT_THAT(at("35f"), AllOf(HasSubstr("Before: Idle → Run at 0.517 s (--at 30f)"),
                               HasSubstr("Next: Run → Hit at 1.017 s (--at 60f)"),
                               HasSubstr("is dropped at 0.550 s (--at 32f)")));
  EXPECT_THAT(at("55f"), Not(HasSubstr("dropped")));
}

TEST_F(Explain, ATickInsideAHitchIsTheWholeStep) {
  EXPECT_THAT(at("153f"),
              AllOf(HasSubstr("a hitch over ticks 150 to 155"), HasSubstr("pace = 25")));
}

TEST_F(Explain, BadTimesAndMachinesAreErrors) {
  EXPECT_THAT(at("3s"), HasSubstr("tick 179:"));
  for (const char* options : {"--at 3.1s", "--at soon", "--at -1", "", "--at 1 --machine mian"}) {
    EXPECT_EQ(run(options).status, 2) << options;
  }
}

class ExplainGodot : public testing::Test {
 protected:
  ExplainGodot() {
    const std::string scene =
        machine_scene({{"idle", "walk", on("speed > 100") + "xfade_time = 0.2\npriority = 0"},
                       {"idle", "run", on("speed > 50")},
                       {"walk", "run", "advance_mode = 2\nswitch_mode = 2"},
                       {"run", "idle", on("dizzy")}});
    workspace_.write("hero.tscn", with_clip(scene, "walk", ""));
  }

  std::string at(const std::string& time, const std::string& timeline) {
    workspace_.write("play.yaml", "graph: hero.tscn\nduration: 3s\ntimeline: [" + timeline + "]");
    return workspace_.run("explain play.yaml --at " + time).both();
  }

 private:
  Workspace workspace_;
};

TEST_F(ExplainGodot, ShowsEachExitsFateAndOperands) {
  const std::string go = "{at: 0, set: {speed: 0}}, {at: 30f, set: {speed: 150}}";
  EXPECT_THAT(at("10f", go), AllOf(HasSubstr("idle → walk: false"), HasSubstr("speed = 0")));
  EXPECT_THAT(at("30f", go), AllOf(HasSubstr("idle → walk: taken"), HasSubstr("speed = 150"),
                                   HasSubstr("idle → run: outranked")));
  EXPECT_THAT(at("36f", go), AllOf(HasSubstr("walk → run: waiting for the fade"),
                                   HasSubstr("Weights: idle 0.5, walk 0.5")));
  EXPECT_THAT(at("60f", go), HasSubstr("walk → run: waiting for the clip's end"));
  EXPECT_THAT(at("10f", ""), HasSubstr("speed = (never set)"));
  EXPECT_THAT(at("10f", "{at: 10f, set: {speed: 60, dizzy: true}}"),
              HasSubstr("run → idle: blocked"));
}

}  // namespace
}  // namespace gaitkeeper::test
