#include "tests/graph/graphs.h"

namespace gaitkeeper::test {
namespace {

std::string player_of(const std::string& clip, const std::string& node = "") {
  return "clips: {a: {" + clip + "}}\nroot: {clip: a" + node + "}";
}

/// A one-second clip with these notifies, entered and left by these transitions.
std::string attack_with(const std::string& notifies, const std::string& transitions,
                        const std::string& settings = "") {
  return settings + "\nclips: {idle: {length: 1}, hit: {length: 1, notifies: [" + notifies +
         "]}}\nroot: {machine: {states: {Idle: {clip: idle}, Hit: {clip: hit}}, transitions: [" +
         transitions + "]}}";
}

TEST(Notify, IsStillOnTimeAnHourLater) {
  Native run(player_of("length: 0.7, loop: true, notifies: [{name: n, at: 0.5}]"));
  const std::vector<std::string> log = run.step(216'000).log();
  ASSERT_EQ(log.size(), 5143U);
  for (std::size_t lap = 0; lap < log.size(); ++lap) {
    ASSERT_EQ(log[lap], std::to_string(29 + 42 * lap) + " notify n");
  }
}

TEST(Notify, ThoseAtTheEndsFireOnceInEachPass) {
  const std::string clip = "length: 0.5, notifies: [{name: first, at: 0}, {name: last, at: 0.5}]";
  EXPECT_THAT(Native(player_of(clip + ", loop: true")).step(60).log(),
              ElementsAre("0 notify first", "29 notify last", "30 notify first", "59 notify last"));
  EXPECT_THAT(Native(player_of(clip)).step(60).log(),
              ElementsAre("0 notify first", "29 notify last"));
  EXPECT_THAT(Native(player_of(clip + ", loop: true", ", rate: -1")).step(31).log(),
              ElementsAre("0 notify last", "29 notify first", "30 notify last"));
}

TEST(Notify, LandingOnALoopsEndDoesNotWrap) {
  Native run(player_of("length: 0.5, loop: true"));
  EXPECT_EQ(run.step(30).clip_time("a"), 0.5);
  EXPECT_NEAR(run.step().clip_time("a"), 1 / 60.0, kExact);
}

TEST(Notify, AHitchFiresThoseOfEveryLap) {
  Native run(player_of("length: 0.1, loop: true, notifies: [{name: n, at: 0.05}]"));
  EXPECT_EQ(run.hitch(16).log().size(), 3U);
}

TEST(Notify, AClipWithoutLengthFiresItsOwnOnce) {
  Native run(player_of("length: 0, loop: true, notifies: [{name: n, at: 0}]"));
  EXPECT_THAT(run.step(5).log(), ElementsAre("0 notify n"));
}

TEST(Notify, TheThresholdIsInclusiveAndANotifyMayHaveItsOwn) {
  // The fade gives tick n a weight of (n + 1) / 15.
  Native run(
      attack_with("{name: early, at: 0.08}, {name: eager, at: 0.08, threshold: 0.3}, "
                  "{name: exact, at: 0.1}",
                  "{from: Idle, to: Hit, duration: 0.25}"));
  EXPECT_THAT(run.step(10).log("notify"), ElementsAre("4 notify_dropped early below_threshold",
                                                      "4 notify eager", "5 notify exact"));
}

TEST(Notify, TheLastFramesIsDroppedAndNotLostUnderAFade) {
  const std::string there_and_back =
      "{from: Idle, to: Hit, when: tick == 0, duration: 0}, "
      "{from: Hit, to: Idle, auto: true, duration: 0.1}";
  for (const char* settings : {"semantics: standard", "semantics: unreal"}) {
    Native run(attack_with("{name: step, at: 1}", there_and_back, settings));
    EXPECT_THAT(run.step(90).log("notify"), ElementsAre("59 notify_dropped step below_threshold"));
  }
  Native remedied(attack_with("{name: step, at: 1, threshold: 0}", there_and_back));
  EXPECT_THAT(remedied.step(90).log("notify"), ElementsAre("59 notify step"));
}

TEST(NotifyState, EndsInTheTickAfterItsWindow) {
  Native run(
      player_of("length: 1, notifies: [{name: w, at: 0.2, until: 0.5}, {name: n, at: 0.51}]"));
  EXPECT_THAT(run.step(60).log(),
              ElementsAre("11 notify_begin w", "30 notify n", "30 notify_end w"));
}

TEST(NotifyState, OnceBegunItOutlastsTheThresholdUnlessEveryTickIsGated) {
  const auto log_with = [](const std::string& settings) {
    return Native(attack_with("{name: w, at: 0.1, until: 0.9}",
                              "{from: Idle, to: Hit, when: tick == 0, duration: 0}, "
                              "{from: Hit, to: Idle, when: tick == 20}",
                              settings))
        .step(60)
        .log("notify");
  };
  EXPECT_THAT(log_with(""), ElementsAre("5 notify_begin w", "31 notify_end w"));
  EXPECT_THAT(log_with("notify_states: every_tick"),
              ElementsAre("5 notify_begin w", "27 notify_end w"));
}

TEST(NotifyState, AMissedWindowIsOneDropAndALateOneStillBegins) {
  Native run(attack_with("{name: missed, at: 0.05, until: 0.2}, {name: late, at: 0.05, until: 0.5}",
                         "{from: Idle, to: Hit, duration: 1}"));
  EXPECT_THAT(run.step(60).log("notify"),
              ElementsAre("12 notify_dropped missed below_threshold", "23 notify_begin late",
                          "30 notify_end late"));
}

TEST(NotifyState, RulesSeeItATickLater) {
  Native run(attack_with("{name: w, at: 0.5, until: 0.9}",
                         "{from: Idle, to: Hit, when: tick == 0, duration: 0}, "
                         "{from: Hit, to: Idle, when: 'notify_active(w, Hit)', duration: 0}"));
  EXPECT_THAT(run.step(60).log("notify"), ElementsAre("29 notify_begin w", "30 notify_end w"));
}

TEST(Evaluator, HasNotifiesOnlyWhenItDoesNotTeleport) {
  const auto log_with = [](const std::string& options) {
    return Native(
               "clips: {a: {length: 1, loop: true, notifies: [{name: n, at: 0.5}, {name: seam, at: "
               "0}]}}\n"
               "root: {evaluate: {clip: a, time: (tick * 0.25 + 0.1) % 1" +
               options + "}}")
        .step(4)
        .log();
  };
  EXPECT_THAT(log_with(""), IsEmpty());
  EXPECT_THAT(log_with(", teleport: false"), ElementsAre("2 notify n"));
  EXPECT_THAT(log_with(", teleport: false, reinitialize: start"),
              ElementsAre("0 notify seam", "2 notify n"));
}

}  // namespace
}  // namespace gaitkeeper::test
