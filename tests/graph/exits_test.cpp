#include <algorithm>

#include "tests/graph/graphs.h"

namespace gaitkeeper::test {
namespace {

int remarks_of(const Native& run, sim::RemarkType type) {
  const std::vector<sim::Remark>& remarks = run.frame().remarks;
  return static_cast<int>(std::count_if(remarks.begin(), remarks.end(),
                                        [&](const sim::Remark& r) { return r.type == type; }));
}

/// The state just after `p` turns true, three ticks into a fade from A to B.
std::string state_after_interrupting(const std::string& transitions,
                                     const std::string& settings = "") {
  Native run(machine_with(transitions, settings));
  return run.step().set("go", 1).step(3).set("p", true).step().state();
}

TEST(Exits, TheLowestPriorityWinsAndThenTheFirstDeclared) {
  Native ranked(machine_with("{from: A, to: B, priority: 2}, {from: A, to: C}"));
  EXPECT_EQ(ranked.step().state(), "C");
  EXPECT_EQ(remarks_of(ranked, sim::RemarkType::Tie), 0);
  Native tied(machine_with("{from: A, to: B}, {from: A, to: C}"));
  EXPECT_EQ(tied.step().state(), "B");
  EXPECT_EQ(remarks_of(tied, sim::RemarkType::Tie), 1);
}

TEST(Exits, PriorityDecidesWhatMayInterrupt) {
  const std::string fade = "{from: A, to: B, when: go == 1}";
  const auto with = [&](const std::string& exit) {
    return state_after_interrupting(fade + ", " + exit);
  };
  EXPECT_EQ(with("{from: B, to: C, when: p, priority: 0}"), "C");
  EXPECT_EQ(with("{from: B, to: C, when: p}"), "C");
  EXPECT_EQ(with("{from: B, to: C, when: p, priority: 2}"), "B");
  EXPECT_EQ(with("{from: A, to: C, when: p, priority: 0}"), "C");
  EXPECT_EQ(with("{from: A, to: C, when: p}"), "B");
  EXPECT_EQ(state_after_interrupting("{from: A, to: C, when: p}, " + fade), "C");
}

TEST(Exits, UnrealChecksOnlyTheTargetsAndAlwaysInterrupts) {
  const std::string fade = "{from: A, to: B, when: go == 1}, ";
  const std::string unreal = "semantics: unreal";
  EXPECT_EQ(state_after_interrupting(fade + "{from: B, to: C, when: p, priority: 9}", unreal), "C");
  EXPECT_EQ(state_after_interrupting(fade + "{from: A, to: C, when: p, priority: 0}", unreal), "B");
  EXPECT_EQ(state_after_interrupting(fade + "{from: A, to: C, when: p, priority: 9}",
                                     unreal + "\nexits: source_and_target"),
            "C");
}

TEST(Exits, NothingInterruptsAFadeThatForbidsIt) {
  for (const char* settings : {"semantics: standard", "semantics: unreal"}) {
    Native run(
        machine_with("{from: A, to: B, when: go == 1, interruptible: false}, "
                     "{from: B, to: C, when: p, priority: 0}",
                     settings));
    run.step().set("go", 1).step(2).set("p", true).step(20);
    EXPECT_THAT(run.log("transition"),
                ElementsAre("1 transition A>B", "3 transition_blocked B>C", "13 transition B>C"));
  }
}

TEST(Exits, AnInertialBlendThatForbidsItHoldsForItsDuration) {
  Native hero(machine_with(
      "{from: A, to: B, when: p, blend: inertial, duration: 0.5, interruptible: false},"
      "{from: B, to: C, priority: 0}"));
  hero.set("p", true).step(40);
  EXPECT_THAT(hero.log("transition"),
              ElementsAre("0 transition A>B", "1 transition_blocked B>C", "30 transition B>C"));
}

TEST(Exits, ASettingThatCanDoNothingIsAFinding) {
  const auto codes = [](const std::string& transitions) {
    return Native(machine_with(transitions)).finding_codes();
  };
  for (const char* transitions :
       {"{from: [A, B], to: Gate, duration: 0.9}, {from: Gate, to: C}",
        "{from: A, to: B, blend: inertial, curve: cubic}", "{from: D, to: D, when: p}"}) {
    EXPECT_THAT(codes(transitions), ElementsAre("ignored-setting")) << transitions;
  }
  EXPECT_THAT(codes("{from: A, to: Gate, priority: 0}, {from: Gate, to: C, duration: 0.9},"
                    "{from: D, to: D, blend: inertial}, {from: any, to: D}"),
              IsEmpty());
  const std::string clips = "clips: {a: {length: 0.4}}\nroot: {clip: a, start: ";
  EXPECT_THAT(Native(clips + "9}").finding_codes(), ElementsAre("ignored-setting"));
  EXPECT_THAT(Native(clips + "0.4}").finding_codes(), IsEmpty());
}

TEST(Exits, ASourcesExitFadesFromTheCurrentState) {
  Native run(machine_with("{from: A, to: B}, {from: A, to: C, when: p, priority: 0}"));
  run.step(5).set("p", true).step();
  EXPECT_THAT(run.log("transition"), ElementsAre("0 transition A>B", "5 transition B>C"));
  EXPECT_NEAR(run.weight("A"), 0.5 * 11 / 12, kExact);
}

TEST(Exits, OneDeclarationIsNotBothTakenAndBlocked) {
  Native run(machine_with("{from: A, to: B}, {from: [A, B], to: C, when: p}"));
  run.step(2).set("p", true).step(3);
  EXPECT_THAT(run.log("transition"), ElementsAre("0 transition A>B", "2 transition B>C"));
}

TEST(Exits, APresetCapsTheTransitionsOfOneTick) {
  const std::string chain =
      "{from: A, to: B}, {from: B, to: C}, {from: C, to: D}, {from: D, to: Once}";
  EXPECT_EQ(Native(machine_with(chain)).step().state(), "B");
  EXPECT_EQ(Native(machine_with(chain, "semantics: unreal")).step().state(), "D");
}

TEST(Exits, AnExitToTheCurrentStateEndsTheSearchOnlyInUnreal) {
  const std::string exits = "{from: A, to: A}, {from: A, to: B}";
  EXPECT_EQ(Native(machine_with(exits)).step().state(), "B");
  EXPECT_THAT(Native(machine_with(exits, "semantics: unreal")).step(3).log("transition"),
              IsEmpty());
}

TEST(Exits, AnInertialExitRestartsAStateThatAlwaysResets) {
  Native run(machine_with("{from: A, to: D}, {from: D, to: D, when: p, blend: inertial}",
                          "semantics: unreal"));
  EXPECT_NEAR(run.step(30).set("p", true).step().clip_time("d"), 1 / 60.0, kExact);
  EXPECT_THAT(run.log("transition"), ElementsAre("0 transition A>D", "30 transition D>D"));
}

TEST(Conduit, APathIsOneTransitionWithTheLastEdgesBlend) {
  Native run(
      machine_with("{from: A, to: Gate, duration: 9}, {from: Gate, to: Guard}, "
                   "{from: Guard, to: Gate}, {from: Guard, to: B, duration: 0.1}"));
  EXPECT_EQ(run.step().state(), "A");
  EXPECT_NEAR(run.set("q", true).step().weight("B"), 1 / 6.0, kExact);
  EXPECT_THAT(run.log("transition"), ElementsAre("1 transition A>B"));
  EXPECT_EQ(remarks_of(run, sim::RemarkType::EdgeTaken), 3);
  EXPECT_EQ(run.frame().events.front().fade, 0.1);
}

TEST(Transition, ItsEventHasTheFadeThatAnExpressionGave) {
  Native run(machine_with("{from: A, to: B, when: p, duration: pace / 4}"));
  run.step().set("pace", 3).set("p", true).step();
  EXPECT_EQ(run.frame().events.front().fade, 0.75);
}

TEST(Conduit, ADeadEndLetsTheNextExitWin) {
  Native run(machine_with(
      "{from: A, to: Gate, priority: 0}, {from: Gate, to: B, when: p}, {from: A, to: C}"));
  EXPECT_EQ(run.step().state(), "C");
}

TEST(Conduit, AsTheEntryItChoosesTheFirstStateWithoutABlend) {
  Native run(machine_with("{from: Gate, to: C, when: p}") + "    entry: Gate\n");
  EXPECT_THAT(run.step().frame().clips, IsEmpty());
  EXPECT_EQ(run.set("p", true).step().weight("C"), 1);
}

/// Once is entered in tick 0, and left by an automatic rule.
Native playing_once(const std::string& settings, double pace, const std::string& extra = "") {
  Native run(machine_with("{from: Once, to: A, auto: true" + extra + "}", settings) +
             "    entry: Once\n");
  run.set("pace", pace).step(130);
  return run;
}

TEST(AutomaticRule, ANegativeTriggerTimeIsTheFadesDuration) {
  for (const std::string time : {"-1", "-1.0", "-0.5"}) {
    EXPECT_THAT(playing_once("", 1, ", trigger_time: " + time).log("transition"),
                ElementsAre("48 transition Once>A"));
  }
}

TEST(AutomaticRule, ItsThreeClocksDifferOnlyUnderAPlayRate) {
  const auto fires = [](const std::string& clock, double pace) {
    return playing_once("auto_clock: " + clock, pace).log("transition");
  };
  for (const char* clock : {"real", "clip", "state"}) {
    EXPECT_THAT(fires(clock, 1), ElementsAre("48 transition Once>A"));
  }
  EXPECT_THAT(fires("real", 2), ElementsAre("18 transition Once>A"));
  EXPECT_THAT(fires("clip", 2), ElementsAre("24 transition Once>A"));
  EXPECT_THAT(fires("state", 2), ElementsAre("48 transition Once>A"));
  EXPECT_THAT(fires("real", -1), ElementsAre("48 transition Once>A"));
  EXPECT_THAT(fires("real", 0), IsEmpty());
}

TEST(AutomaticRule, LatenessShortensTheFadeSoThatItEndsWithTheClip) {
  EXPECT_THAT(playing_once("", 1, ", duration: 0.21").log("blend"),
              ElementsAre("48 blend_start Once>A", "59 blend_end Once>A"));
  EXPECT_THAT(playing_once("", 1, ", trigger_time: 0.5").log("blend"),
              ElementsAre("30 blend_start Once>A", "41 blend_end Once>A"));
}

TEST(AutomaticRule, NeverFiresInTheTickThatEnteredItsState) {
  Native run(
      machine_with("{from: A, to: Once, when: tick == 0}, "
                   "{from: Once, to: B, auto: true, duration: 5}",
                   "semantics: unreal"));
  EXPECT_THAT(run.step(3).log("transition"),
              ElementsAre("0 transition A>Once", "1 transition Once>B"));
}

TEST(AutomaticRule, ItsTriggerTimeMayBeAnExpressionOrMinusOne) {
  const auto tick_of_exit = [](const std::string& trigger) {
    Native hero(
        machine_with("{from: A, to: Once, when: tick == 0, duration: 0},"
                     "{from: Once, to: B, auto: true, trigger_time: " +
                     trigger + "}"));
    return hero.step(70).log("transition").back();
  };
  EXPECT_EQ(tick_of_exit("pace / 2"), "30 transition Once>B");
  EXPECT_EQ(tick_of_exit("-1"), "48 transition Once>B");
}

TEST(AutomaticRule, WaitsATickWhenTheStateAroundItsMachineIsEnteredAgain) {
  Native hero(R"(
semantics: unreal
parameters: {away: false}
clips: {a: {length: 0.5}}
root:
  machine:
    states:
      Outer:
        machine:
          states: {A: {clip: a}, B: {clip: a}}
          transitions: [{from: A, to: B, auto: true}]
      Other: {clip: a}
    transitions: [{from: Outer, to: Other, when: away}, {from: Other, to: Outer, when: not away}]
)");
  // Left alone, the rule would fire in tick 18, with 0.2 s of the clip to go.
  hero.step(15).set("away", true).step(3).set("away", false).step(2);
  EXPECT_EQ(hero.log("transition").back(), "19 transition A>B");
}

TEST(AutomaticRule, ALoopThatWrappedHasNoTimeLeft) {
  Native run(machine_with("{from: A, to: B, auto: true, duration: 0}"), 7.5);
  EXPECT_THAT(run.step(12).log("transition"), ElementsAre("8 transition A>B"));
}

TEST(AutomaticRule, IgnoresAPlayRateUnlessTheRealClockWasChosen) {
  const auto ignored = [](const std::string& settings, const std::string& rate) {
    const Native run(settings +
                     "\nclips: {a: {length: 1}}\nroot: {machine: {states: {A: {clip: a, rate: " +
                     rate + "}, B: {clip: a}}, transitions: [{from: A, to: B, auto: true}]}}");
    return run.catalog().machines[0].transitions[0].ignored_rate;
  };
  EXPECT_EQ(ignored("semantics: unreal", "2"), 2);
  EXPECT_EQ(ignored("", "2"), 2);
  EXPECT_EQ(ignored("auto_clock: real", "2"), 1);
  EXPECT_EQ(ignored("semantics: unreal", "1"), 1);
}

TEST(Explanation, GivesEachExitItsFateAndOperands) {
  Native run(
      machine_with("{from: A, to: B, when: tick == 0}, {from: B, to: C, when: go > 5 and q}, "
                   "{from: B, to: A, priority: 2}, {from: B, to: Once, auto: true}, "
                   "{from: B, to: D, when: p, priority: 0}, {from: B, to: C, when: p}"));
  const sim::MachineExplanation why = run.step().set("go", 3).set("p", true).explain().machines[0];
  std::vector<sim::Fate> fates(6);
  for (const sim::ExitExplanation& exit : why.exits) {
    fates[exit.transition] = exit.fate;
    if (exit.transition != 1) continue;
    ASSERT_EQ(exit.operands.size(), 2U);
    EXPECT_EQ(exit.operands[0].text, "go");
    EXPECT_EQ(exit.operands[0].value, sim::Value::number(3));
  }
  EXPECT_THAT(fates,
              ElementsAre(sim::Fate::False, sim::Fate::False, sim::Fate::Blocked,
                          sim::Fate::WaitingForClipEnd, sim::Fate::Taken, sim::Fate::Outranked));
  EXPECT_EQ(why.stack.size(), 2U);
}

}  // namespace
}  // namespace gaitkeeper::test
