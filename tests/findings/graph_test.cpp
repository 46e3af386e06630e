#include "runner/check/findings/findings.h"
#include "runner/load/model.h"
#include "tests/findings/lint_support.h"
#include "tests/support/paths.h"

namespace gaitkeeper::test {
namespace {

using GraphFindings = Linting;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string two_exits(const std::string& to_walk, const std::string& to_run,
                      const std::string& more = "") {
  return gaits("\n      - {from: Idle, to: Walk, " + to_walk + "}\n      - {from: Idle, to: Run, " +
                   to_run + "}",
               more);
}

TEST_F(GraphFindings, OverlappingRulesAtOnePriorityAreAmbiguous) {
  EXPECT_THAT(lint_graph(two_exits("when: speed > 300", "when: speed > 100")),
              ElementsAre("ambiguous-transition"));
  EXPECT_EQ(findings[0]["file"], "hero.graph.yaml");
  EXPECT_EQ(findings[0]["line"], 9);
  EXPECT_THAT(message(), HasSubstr("speed = 301"));

  EXPECT_THAT(lint_graph(two_exits("when: speed > 100", "when: speed > 300")),
              ElementsAre("ambiguous-transition", "shadowed-transition"));
}

TEST_F(GraphFindings, APriorityOrDisjointRulesAreNotAmbiguous) {
  EXPECT_THAT(lint_graph(two_exits("when: speed > 100", "when: speed > 300, priority: 0")),
              IsEmpty());
  EXPECT_THAT(lint_graph(two_exits("when: speed > 100 and speed <= 300", "when: 300 < speed")),
              IsEmpty());
  EXPECT_THAT(lint_graph(two_exits("when: hit", "when: hit == false")), IsEmpty());
  EXPECT_THAT(lint_graph(two_exits("when: stance == 'a'", "when: stance in ['b'] ")), IsEmpty());
  EXPECT_THAT(lint_graph(two_exits("when: aim < speed", "when: speed <= aim")), IsEmpty());
}

TEST_F(GraphFindings, RulesThatShareOnlyTheirBoundaryAreAmbiguous) {
  EXPECT_THAT(lint_graph(two_exits("when: speed <= 300", "when: speed >= 300")),
              ElementsAre("ambiguous-transition"));
  EXPECT_THAT(message(), HasSubstr("speed = 300"));
}

TEST_F(GraphFindings, RulesAboutDifferentThingsAreAmbiguousOnlyWhenARunShowsIt) {
  const std::string graph = two_exits("when: hit", "when: aim > 0.5");
  EXPECT_THAT(lint_graph(graph), IsEmpty());
  EXPECT_THAT(lint_run(graph, "duration: 1s\ntimeline: [{at: 30f, set: {hit: true}}]"), IsEmpty());
  EXPECT_THAT(lint_run(graph, "duration: 1s\ntimeline: [{at: 30f, set: {hit: true, aim: 1}}]"),
              ElementsAre("ambiguous-transition"));
  EXPECT_NEAR(findings[0]["time"], 31.0 / 60, 1e-9);
}

TEST_F(GraphFindings, ARunThatConfirmsATieIsNotASecondFinding) {
  EXPECT_THAT(lint_run(two_exits("when: aim > 3", "when: aim > 1"),
                       "duration: 1s\ntimeline: [{at: 30f, set: {aim: 5}}]"),
              ElementsAre("ambiguous-transition"));
  EXPECT_NEAR(findings[0]["time"], 31.0 / 60, 1e-9);
}

TEST_F(GraphFindings, DefinitionsAndConstantsAreSeenThrough) {
  const std::string names = "constants: {fast: 300}\ndefine: {sprinting: speed > fast * 2}\n";
  EXPECT_THAT(lint_graph(two_exits("when: speed > fast, priority: 0", "when: sprinting", names)),
              ElementsAre("shadowed-transition"));
  EXPECT_THAT(lint_graph(two_exits("when: speed > 601, priority: 0", "when: sprinting", names)),
              IsEmpty());
}

TEST_F(GraphFindings, SeveralExitsTogetherCanShadowAnother) {
  const std::string graph = R"(
      - {from: Idle, to: Walk, when: aim < 0, priority: 0}
      - {from: Idle, to: Walk, when: speed > 5, priority: 1}
      - {from: Idle, to: Walk, when: aim OP 0, priority: 2}
      - {from: Idle, to: Run, when: hit, priority: 3})";
  const auto with = [&](const char* op) {
    return gaits(std::string(graph).replace(graph.find("OP"), 2, op));
  };
  EXPECT_THAT(lint_graph(with(">=")), ElementsAre("shadowed-transition"));
  EXPECT_THAT(message(), HasSubstr("(`aim < 0`) or Idle → Walk (`aim >= 0`) is chosen first"));
  EXPECT_THAT(lint_graph(with(">")), IsEmpty());
}

TEST_F(GraphFindings, AnAutomaticExitShadowsNothing) {
  EXPECT_THAT(lint_graph(two_exits("auto: true, priority: 0", "when: hit")), IsEmpty());
  EXPECT_THAT(lint_graph(two_exits("priority: 0", "auto: true")),
              ElementsAre("shadowed-transition"));
}

TEST_F(GraphFindings, TwoAutomaticExitsTie) {
  EXPECT_THAT(lint_graph(two_exits("auto: true, when: hit", "auto: true")),
              ElementsAre("ambiguous-transition"));
  EXPECT_THAT(lint_graph(two_exits("auto: true, when: hit", "auto: true, when: not hit")),
              IsEmpty());
}

TEST_F(GraphFindings, AFilterNamesBonesThatExist) {
  const auto filter = [](const std::string& bone) {
    return "clips: {a: {gltf: '" + (source_dir() / "scenarios/lyra/mannequin.glb").string() +
           "', animation: jog_idle}}\n"
           "root: {blend2: {a: {clip: a}, b: {clip: a}, amount: 0.5, filter: [" +
           bone + "]}}";
  };
  EXPECT_THAT(lint_graph(filter("fot_l")), ElementsAre("unknown-filter-path"));
  EXPECT_EQ(findings[0]["remedy"], "Did you mean 'foot_l'?");
  EXPECT_THAT(lint_graph(filter("foot_l")), IsEmpty());
}

TEST_F(GraphFindings, OverridingASharedExitFromOneStateIsNoFault) {
  EXPECT_THAT(lint_graph(gaits(R"(
      - {from: Idle, to: Walk, when: hit, priority: 0}
      - {from: [Idle, Walk], to: Run, when: hit})")),
              IsEmpty());
}

TEST_F(GraphFindings, AStateWithNoWayInIsUnreachable) {
  EXPECT_THAT(lint_graph(gaits("\n      - {from: Run, to: Walk, when: hit}")),
              ElementsAre("unreachable-state", "unreachable-state"));
  EXPECT_THAT(message(0), HasSubstr("'Walk' cannot be reached: only other unreachable states"));
  EXPECT_THAT(message(1), HasSubstr("'Run' cannot be reached: no transition leads to it"));

  EXPECT_THAT(lint_graph(gaits(R"(
      - {from: Idle, to: Run, when: hit}
      - {from: Run, to: Walk, when: hit})")),
              IsEmpty());
}

TEST_F(GraphFindings, AStateWhoseExitsCannotPassIsStuck) {
  const auto leaving_run = [](const std::string& rule) {
    return gaits(
        "\n      - {from: Idle, to: Run, when: hit}\n      - {from: Run, to: Walk, when: " + rule +
        "}");
  };
  EXPECT_THAT(lint_graph(leaving_run("speed < 0")), Contains("stuck-state"));
  EXPECT_THAT(lint_graph(leaving_run("aim > 2 and aim < 1")),
              ElementsAre("stuck-state", "shadowed-transition"));
  EXPECT_THAT(lint_graph(leaving_run("speed <= 0")), IsEmpty());
  EXPECT_THAT(lint_graph(leaving_run("aim < 0")), IsEmpty());
  EXPECT_THAT(lint_graph(leaving_run("false and hit")), IsEmpty()) << "switched off on purpose";
}

TEST_F(GraphFindings, SyncedClipsWithStepsAtDifferentPhasesMismatch) {
  const auto run_step_at = [](const std::string& time) {
    return R"(clips:
  walk: {length: 1, loop: true, notifies: [{name: foot_l, at: 0}]}
  run: {length: 0.6, loop: true, notifies: [{name: foot_l, at: )" +
           time + R"(}]}
root: {blend2: {a: {clip: walk}, b: {clip: run}, amount: 0.5, sync: true}}
)";
  };
  EXPECT_THAT(lint_graph(run_step_at("0.3")), ElementsAre("phase-mismatch"));
  EXPECT_THAT(lint_graph(run_step_at("0")), IsEmpty());
}

}  // namespace
}  // namespace gaitkeeper::test
