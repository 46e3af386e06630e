#include "runner/check/coverage/coverage.h"

#include "tests/scenario/fixture.h"
#include "tests/support/fighter.h"

namespace gaitkeeper::runner {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class CoverageTest : public ScenarioFixture {
 protected:
  std::string coverage_of(const std::string& text) {
    const Scenario scenario = load(text);
    GraphCoverage run(scenario.model);
    for (Playback playback(scenario); !playback.done();) run.observe(playback.advance());
    Coverage coverage;
    coverage.add(run);
    return coverage.to_text();
  }
};

TEST_F(CoverageTest, CoverageAddsUpAndListsWhatNothingReaches) {
  Loader loader;
  Coverage coverage;
  for (const char* parameter : {"go", "hit"}) {
    const Scenario scenario = loader.load_text(
        workspace.root() / "scenarios/any.yaml",
        std::string("timeline: [{at: 1f, set: {") + parameter + ": true}, for: 4f}]");
    GraphCoverage run(scenario.model);
    for (Playback playback(scenario); !playback.done();) run.observe(playback.advance());
    coverage.add(run);
  }
  EXPECT_THAT(
      coverage.to_text(),
      AllOf(HasSubstr("states 3/3 (100%), transitions 4/5 (80%), notifies 1/2 (50%), clips 3/3"),
            HasSubstr("never taken    main: Run -> Hit"), HasSubstr("never fired    run: step"),
            HasSubstr("Coverage: 11/13 (84%)")));
}

TEST_F(CoverageTest, GraphsThatIncludeOneFileCoverItTogether) {
  workspace.write("scenarios/base.graph.yaml", R"(
parameters: {go: false}
clips: {idle: {length: 1}}
root:
  machine:
    states: {A: {clip: idle}, B: {clip: idle}, C: {clip: idle}}
    transitions: [{from: A, to: B, when: go}, {from: B, to: C, when: not go}]
)");
  workspace.write("scenarios/twin.graph.yaml", "include: base.graph.yaml");
  workspace.write("scenarios/a.yaml", "graph: twin.graph.yaml");
  workspace.write("scenarios/b.yaml",
                  "graph: base.graph.yaml\ntimeline: [{at: 1f, set: {go: true}}]");
  const std::string both = " scenarios/a.yaml scenarios/b.yaml";
  ASSERT_EQ(workspace.run("approve" + both).status, 0);
  const test::ProgramResult enough = workspace.run("run --min-coverage 66" + both);
  EXPECT_EQ(enough.status, 0);
  EXPECT_THAT(enough.out, HasSubstr("Coverage: 4/6 (66%)"));
  EXPECT_EQ(workspace.run("run --min-coverage 67" + both).status, 1);
}

TEST_F(CoverageTest, ABlendTreeCountsWhatIsWiredAndNotSilenced) {
  workspace.write("scenarios/fighter.tscn", test::fighter_scene());
  const std::string idle = coverage_of("graph: fighter.tscn");
  // Three method keys, an audio key and an animation key in `jab`, and one key in `wave`.
  EXPECT_THAT(
      idle,
      AllOf(HasSubstr("notifies 0/6 (0%), clips 1/3 (33%), one-shots 0/1 (0%), inputs 1/2 (50%)"),
            HasSubstr("jab: set_damage at 0.65 s (target Shield, args [false])"),
            HasSubstr("never played   wave"), HasSubstr("never shot     Wave"),
            HasSubstr("never chosen   Pick: jab")));
  for (const char* beyond : {"spare", "silenced", "disabled", "too_late"})
    EXPECT_THAT(idle, Not(HasSubstr(beyond)));
  EXPECT_THAT(coverage_of(R"(
graph: fighter.tscn
timeline:
  - {at: 1f, set: {parameters/Wave/request: 1}}
  - {at: 1s, set: {parameters/Pick/transition_request: jab}}
)"),
              HasSubstr("Coverage: 12/12 (100%)"));
}

TEST_F(CoverageTest, ANativeGraphCountsCasesAndTheClipsThatItMayChoose) {
  workspace.write("scenarios/hero.graph.yaml", R"(
parameters: {stance: 0, fast: false, hit: false}
clips:
  walk: {length: 1, notifies: [&step {name: step, at: 0.5}, *step]}
  run: {length: 1}
  aim: {length: 1, notifies: [{name: never_passed, at: 0.5}]}
  flinch: {length: 0.2}
  spare: {length: 1, notifies: [{name: unwired, at: 0.5}]}
root:
  one_shot:
    fire: hit
    shot: {clip: flinch}
    base:
      select: {by: stance, cases: [{clip: 'if(fast, run, walk)'}, {evaluate: {clip: aim, time: 0.5}}]}
)");
  EXPECT_THAT(
      coverage_of("{}"),
      AllOf(HasSubstr("notifies 2/2 (100%), clips 1/4 (25%), one-shots 0/1 (0%), cases 1/2 (50%)"),
            HasSubstr("never played   run"), HasSubstr("Coverage: 4/9")));
  EXPECT_THAT(coverage_of("timeline: [{at: 1s, set: {fast: true}}, {at: 1.5s, set: {stance: 1, "
                          "hit: true}, for: 4f}]"),
              HasSubstr("Coverage: 9/9"));
}

TEST_F(CoverageTest, AVariableThatHoldsAClipMayChooseAnyThatIsNamed) {
  workspace.write("scenarios/hero.graph.yaml", R"(
parameters: {polite: false}
variables: {emote: wave}
update: ["emote = polite ? bow : emote"]
clips: {wave: {length: 1}, bow: {length: 1}, spare: {length: 1}}
root: {clip: emote}
)");
  EXPECT_THAT(coverage_of("{}"), HasSubstr("never played   bow"));
  EXPECT_THAT(coverage_of("timeline: [{at: 1s, set: {polite: true}}]"), HasSubstr("Coverage: 2/2"));
}

}  // namespace
}  // namespace gaitkeeper::runner
