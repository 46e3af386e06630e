#include <array>

#include "tests/montage/played.h"

namespace gaitkeeper::test {
namespace {

std::string sectioned(const std::string& sections, const std::string& settings = "",
                      const std::string& rest = "") {
  return with_montages("m: {clip: turn, blend_in: 0, blend_out: 0, sections: [" + sections + "]" +
                           (settings.empty() ? "" : ", ") + settings + "}",
                       "root: {slot: {input: {clip: base}}}\n" + rest);
}

constexpr const char* kWithALoop =
    "{name: In, at: 0, next: Loop}, {name: Loop, at: 0.15, next: Loop}, {name: Out, at: 0.38}";

TEST(MontageSection, ALoopCarriesItsTimeOverUntilItIsRelinked) {
  const Played run(sectioned(kWithALoop),
                   "{at: 0, play: m}, {at: 5f, set_next: {montage: m, section: Loop, next: Out}}",
                   8);
  EXPECT_THAT(run.times("turn"), are({.1, .2, .3, .17, .27, .37, .47, .57}));
  EXPECT_THAT(run.events(),
              ElementsAre("0 m starts", "0 m enters section In", "1 m enters section Loop",
                          "3 m repeats section Loop", "6 m enters section Out"));
}

TEST(MontageSection, OneWithoutANextEndsTheMontageAtItsOwnEnd) {
  const Played run(sectioned("{name: A, at: 0}, {name: B, at: 0.3}"), "{at: 0, play: m}", 4);
  EXPECT_THAT(run.events(),
              ElementsAre("0 m starts", "0 m enters section A", "2 m blends out", "2 m ends"));
}

TEST(MontageSection, AJumpSkipsTheNotifiesBetweenAndFiresThoseAtItsStart) {
  const Played run(sectioned("{name: A, at: 0, next: A}, {name: B, at: 0.3}",
                             "notifies: [{name: early, at: 0.25}, {name: first, at: 0.3}, "
                             "{name: state, at: 0.28, until: 0.3}]"),
                   "{at: 0, play: m}, {at: 4f, jump_to: {montage: m, section: B}}", 7);
  EXPECT_THAT(run.notifies(), ElementsAre("2 notify early", "2 notify_begin state",
                                          "3 notify_end state", "4 notify first"));
}

TEST(MontageSection, PlayCanStartAtASectionOrATimeAndPauseOrRunBackward) {
  const auto times = [](const std::string& timeline) {
    return Played(sectioned("{name: A, at: 0, next: B}, {name: B, at: 1.85}"), timeline, 3)
        .times("turn");
  };
  EXPECT_THAT(times("{at: 0, play: {montage: m, section: B, rate: 0.1}}"), are({1.86, 1.87, 1.88}));
  EXPECT_THAT(
      times("{at: 0, play: {montage: m, from: 1}}, {at: 1f, set_rate: {montage: m, rate: 0}}"),
      are({1.1, 1.1, 1.1}));
  EXPECT_THAT(times("{at: 0, play: {montage: m, rate: -1}}"), are({1.9, 1.8, 1.7}));
}

TEST(BranchingPoint, ItsJumpAppliesToTheRestOfTheSameStep) {
  const std::string graph = sectioned(
      "{name: A, at: 0}, {name: B, at: 1}",
      "notifies: [{name: chain, at: 0.12, branching: true, do: [{if: p, then: 'jump_to(m, B)'}]}, "
      "{name: late, at: 0.15}]");
  const Played pressed(graph, "{at: 0, play: m, set: {p: true}}", 3);
  EXPECT_THAT(pressed.times("turn"), are({.1, 1.08, 1.18}));
  EXPECT_THAT(pressed.notifies(), ElementsAre("1 notify chain"));
  EXPECT_THAT(Played(graph, "{at: 0, play: m}", 3).notifies(),
              ElementsAre("1 notify chain", "1 notify late"));
}

TEST(BranchingPoint, AStateHasOneAtEachEndAndEndsWhenItIsInterrupted) {
  const std::string graph = sectioned(
      "",
      "notifies: [{name: w, at: 0.12, until: 0.45, branching: true, on_end: 'set_rate(m, 3)'}]");
  const Played whole(graph, "{at: 0, play: m}", 5);
  EXPECT_THAT(whole.notifies(), ElementsAre("1 notify_begin w", "4 notify_end w"));
  EXPECT_THAT(whole.times("turn", 4), are({.6}));
  EXPECT_THAT(Played(graph, "{at: 0, play: m}, {at: 3f, stop: m}", 5).notifies(),
              ElementsAre("1 notify_begin w", "3 notify_end w"));
}

TEST(BranchingPoint, OneThatJumpsToItselfIsAnErrorAndNoHang) {
  EXPECT_THAT(error_from([] {
                Played(
                    sectioned("{name: A, at: 0}",
                              "notifies: [{name: n, at: 0, branching: true, do: 'jump_to(m, A)'}]"),
                    "{at: 0, play: m}", 1);
              }),
              HasSubstr("jumps straight back to itself"));
}

TEST(MontageNotify, ItsOwnComeFirstThenTheGraphsThenItsClips) {
  const Played run(R"(
semantics: unreal
clips:
  base: {length: 1, notifies: [{name: graph, at: 0.05}]}
  a: {length: 1, notifies: [{name: clip, at: 0.01}]}
montages: {m: {clip: a, notifies: [{name: own, at: 0.09}]}}
root: {slot: {input: {clip: base}}})",
                   "{at: 0, play: m}", 1);
  EXPECT_THAT(run.notifies(), ElementsAre("0 notify own", "0 notify graph", "0 notify clip"));
}

TEST(MontageNotify, AnInterruptedInstanceCollectsNoneAndOneThatBlendsOutByItselfDoes) {
  const std::string graph = with_montages("m: {clip: noisy, blend_in: 0, blend_out: 0.9}");
  EXPECT_THAT(Played(graph, "{at: 0, play: m}", 7).notifies(),
              ElementsAre("1 notify_begin trail", "2 notify step", "5 notify_end trail"));
  EXPECT_THAT(Played(graph, "{at: 0, play: m}, {at: 2f, stop: m}", 7).notifies(),
              ElementsAre("1 notify_begin trail", "2 notify_end trail"));
}

TEST(MontageNotify, ThoseOfItsClipsNeedTheSlotAndItsOwnDoNot) {
  const Played run(
      with_montages("m: {clip: noisy, notifies: [{name: own, at: 0.25}]}",
                    "root: {select: {by: p, cases: {false: {clip: a}, true: {slot: {input: {clip: "
                    "base}}}}}}"),
      "{at: 0, play: m}", 7);
  EXPECT_THAT(run.notifies(),
              ElementsAre("2 notify own", "2 notify_dropped step", "5 notify_dropped trail"));
}

TEST(MontageStatement, APlayFirstShowsInTheNextTickButRulesKnowOfItAtOnce) {
  const Played run(sectioned(kWithALoop, "", R"(
variables: {playing: false, looping: false, ends: 0}
update:
  - {if: tick == 1, then: 'play(m, 2, Loop)'}
  - {if: tick == 3, then: 'stop(m, 0.1)'}
  - playing = montage_playing()
  - looping = montage_section(m) == Loop
  - {if: montage_ended(m), then: ends += 1})"),
                   "", 7);
  EXPECT_THAT(run.times("turn"), are({0, 0, .35, .32, 0, 0, 0}));
  const auto variable = [&](const char* name) {
    std::vector<double> values;
    const sim::Index index = sim::index_of(run.scenario().catalog().variables, name);
    for (const sim::Frame& frame : run.frames) values.push_back(frame.variables[index].data.x);
    return values;
  };
  EXPECT_THAT(variable("playing"), are({0, 1, 1, 0, 0, 0, 0}));
  EXPECT_THAT(variable("looping"), are({0, 1, 1, 1, 0, 0, 0}));
  EXPECT_THAT(variable("ends"), are({0, 0, 0, 0, 0, 1, 1}));
}

TEST(MontageError, NamesItsPlaceAndItsCause) {
  const std::vector<std::array<std::string, 3>> cases{
      {"clip: a, sections: [{name: Aa, at: 0, next: Ab}]", "", "g.graph.yaml:9:60"},
      {"clip: a, sections: [{name: A, at: 0}, {name: A, at: 0.5}]", "", "two sections 'A'"},
      {"clip: a, sections: [{name: A, at: 0.5}, {name: B, at: 0.5}]", "", "not start after 'A'"},
      {"clip: a, sections: [{name: A, at: 1}]", "", "but 'm' ends at 1 s"},
      {"clips: [a, b], notifies: [{name: n, at: 2.5}]", "", "past the end of 'montage m'"},
      {"clip: a, notifies: [{name: n, at: 0, do: stop()}]", "", "only at a branching point"},
      {"clip: a, reference: b", "", "is for an additive montage"},
      {"clips: []", "", "montage 'm' has no clip"},
      {"clip: {clip: a, from: 1}", "", "from 1 s to 1 s"},
      {"clip: tunr", "", "Did you mean 'turn'?"},
      {"tracks: [{clip: a}, {clip: b}]", "", "two tracks for slot 'DefaultSlot'"},
      {"clip: a", "{at: 0, play: n}", "unknown montage 'n'"},
      {"clip: a", "{at: 0, play: {montage: m, section: B}}", "unknown section 'B'"},
      {"clip: a", "{at: 0, play: {montage: m, from: 3}}", "past the end of 'm'"},
      {"clip: a", "{at: 0, link: Pistol}", "no `implementations`"}};
  for (const auto& bad : cases) {
    EXPECT_THAT(error_from([&] { Played(with_montages("m: {" + bad[0] + "}"), bad[1], 1); }),
                HasSubstr(bad[2]));
  }
  EXPECT_THAT(
      error_from([] { Played(with_montages("m: {clip: a}", "root: {clip: montage m}"), "", 1); }),
      HasSubstr("'montage m' is not a clip"));
  EXPECT_THAT(
      error_from([] {
        Played(with_montages("m: {clip: turn, blend_in: 1}",
                             "max_depth: 2\nupdate: play(m)\nroot: {slot: {input: {clip: a}}}"),
               "", 4);
      }),
      HasSubstr("over 3 instances of its group in tick 3"));
}

}  // namespace
}  // namespace gaitkeeper::test
