#include "tests/montage/played.h"

namespace gaitkeeper::test {
namespace {

// The values with four decimals were recorded from Unreal 5.8 and 5.9.
constexpr double kRecorded = 6e-5;
constexpr const char* kPlayTurn = "{at: 1f, play: {montage: m, rate: 1.2}}";

TEST(MontageRecording, BlendsInByRealTime) {
  const Played run(with_montages("m: {clip: turn, blend_in: 0.2}"), kPlayTurn, 7, 30);
  EXPECT_THAT(run.weights("turn"), are({0, .0741, .2593, .5, .7407, .9259, 1}, kRecorded));
  EXPECT_THAT(run.times("turn"), are({0, .04, .08, .12, .16, .2, .24}));
}

TEST(MontageRecording, EndsTogetherWithItsClip) {
  const Played run(with_montages("m: {clip: turn, blend_out: 0.4}"), kPlayTurn, 35, 20);
  EXPECT_THAT(run.weights("turn", 26),
              are({1, .9493, .8174, .6349, .4320, .2393, .0872, .0060, 0}, kRecorded));
  EXPECT_THAT(run.events(), ElementsAre("1 m starts", "26 m blends out", "34 m ends"));
}

TEST(MontageRecording, ATriggerTimeStartsTheWholeBlendOut) {
  const Played run(with_montages("m: {clip: turn, blend_out: 0.4, trigger_time: 0.6}"), kPlayTurn,
                   31, 20);
  EXPECT_THAT(run.weights("turn", 22),
              are({1, .9570, .8438, .6836, .5, .3164, .1563, .0430, 0}, kRecorded));
}

TEST(MontageRecording, WithATriggerTimeOfZeroItHoldsJustBeforeItsEnd) {
  const Played run(with_montages("m: {clip: turn, trigger_time: 0}"), kPlayTurn, 5, 1.25);
  EXPECT_THAT(run.weights("turn"), are({0, 1, 1, 1, 0}));
  EXPECT_THAT(run.times("turn"), are({0, .96, 1.92, 1.99995, 0}));
}

TEST(MontageRecording, AReplacedOneFadesOverItsReplacementsBlendIn) {
  const Played run(
      with_montages("m: {clip: turn, blend_in: 0.2, blend_out: 5}, n: {clip: a, blend_in: 0.2}"),
      "{at: 1f, play: {montage: m, rate: 0.1}}, {at: 8f, play: n}", 14, 100);
  EXPECT_THAT(run.weights("turn", 6),
              are({.2160, .2818, .2797, .2739, .2646, .2524, .2377, .2209}, kRecorded));
  EXPECT_THAT(run.weights("a", 7), are({0, .0072, .0280, .0607, .1040, .1563, .2160}, kRecorded));
}

TEST(MontageBlend, ASecondStopCanOnlyShortenTheFade) {
  const auto weights = [](const std::string& second) {
    return Played(
               with_montages("m: {clip: turn, blend_in: 0, blend_out: 0.5, curve: linear}"),
               "{at: 0, play: m}, {at: 1f, stop: m}, {at: 2f, stop: {blend_out: " + second + "}}",
               6)
        .weights("turn");
  };
  EXPECT_THAT(weights("0.2"), are({1, .8, .4, 0, 0, 0}));
  EXPECT_THAT(weights("0.45"), are({1, .8, .6, .4, .2, 0}));
}

TEST(MontageBlend, OnlyItsOwnGroupIsInterruptedAndASlotScalesItsWeights) {
  const auto played = [](const std::string& settings) {
    return Played(
        with_montages("m: {clip: turn, blend_in: 0}, n: {clip: a, blend_in: 0, " + settings + "}"),
        "{at: 0, play: m}, {at: 1f, play: n}", 2);
  };
  EXPECT_THAT(played("group: other").weights("turn"), are({1, .5}));
  EXPECT_THAT(played("stop_group: false").weights("a"), are({0, .5}));
  EXPECT_THAT(played("slot: Elsewhere").weights("turn"), are({1, 0}));
}

TEST(MontageBlend, WithoutAutoBlendOutItHoldsUntilItIsStopped) {
  const Played run(with_montages("m: {clip: a, auto_blend_out: false, blend_out: 0.2}"),
                   "{at: 0, play: m}, {at: 30f, stop: true}", 33);
  EXPECT_THAT(run.events(),
              ElementsAre("0 m starts", "30 m blends out, interrupted", "31 m ends, interrupted"));
  EXPECT_THAT(run.times("a", 29), are({.99995, .99995, 0, 0}));
}

TEST(MontageBlend, AnInertialOneCutsWeightsAndSmoothsThePose) {
  const Played run(with_montages("m: {clip: turn, curves: {C: 8}, blend_in: {duration: 0.4, blend: "
                                 "inertial}, blend_out: {duration: 0.4, blend: inertial}}"),
                   "{at: 2f, play: m}, {at: 8f, stop: m}", 14);
  EXPECT_THAT(run.weights("turn"), are({0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0}));
  // The quintic from rest is 1 - 10u³ + 15u⁴ - 6u⁵, which is 459/512 a quarter of the way.
  EXPECT_NEAR(run.frames[2].curves[0], 8 - 459 / 64.0, 1e-6);
  EXPECT_NEAR(run.frames[7].curves[0], 8, 1e-6);
  EXPECT_NEAR(run.frames[8].curves[0], 459 / 64.0, 1e-6);
}

TEST(MontageBlend, AStackOfInterruptedOnesIsDepth) {
  const Played run(with_montages("m: {clip: turn, blend_in: 1}"),
                   "{at: 0, play: m}, {at: 1f, play: m}, {at: 2f, play: m}, {at: 3f, play: m}", 14);
  EXPECT_EQ(run.frames[0].depth(), 1);
  EXPECT_EQ(run.frames[3].depth(), 3);
  EXPECT_EQ(run.frames[3].clips.size(), 5U);
  EXPECT_EQ(run.frames[13].depth(), 0);
}

TEST(MontageSlot, ASourceWithoutWeightWaitsUnlessItIsAlwaysUpdated) {
  const auto resumes_at = [](const std::string& always) {
    return Played(
               with_montages("m: {clip: a, blend_in: 0, blend_out: 0}",
                             "root: {slot: {input: {clip: base}, always_update: " + always + "}}"),
               "{at: 2f, play: m}, {at: 5f, stop: m}", 6)
        .times("base", 5);
  };
  EXPECT_THAT(resumes_at("false"), are({.3}));
  EXPECT_THAT(resumes_at("true"), are({.6}));
}

TEST(MontageSlot, InACachedPoseItPlaysOnceForAllReaders) {
  const Played run(with_montages("m: {clip: noisy, blend_in: 0}", R"(
nodes: {body: {slot: {input: {clip: base}}}}
root: {blend2: {amount: 0.3, a: {cached: body}, b: {cached: body}}})"),
                   "{at: 0, play: m}", 3);
  EXPECT_THAT(run.weights("noisy"), are({1, 1, 1}));
  EXPECT_THAT(run.notifies(), ElementsAre("1 notify_begin trail", "2 notify step"));
}

TEST(MontageSlot, AnAdditiveTrackTakesNothingFromTheSource) {
  const Played run(
      with_montages("m: {clip: a, additive: true, blend_in: 0.4, curve: linear, curves: {C: 8}}"),
      "{at: 0, play: m}", 2);
  EXPECT_THAT(run.weights("base"), are({1, 1}));
  EXPECT_THAT(run.weights("a"), are({.25, .5}));
  EXPECT_NEAR(run.frames[1].curves[0], 4, 1e-9);
}

TEST(MontageSlot, EachTrackPlaysItsOwnClipsOnItsOwnSlot) {
  const Played run(
      with_montages(
          "m: {blend_in: 0, blend_out: 0, tracks: [{slot: L, clip: turn}, {slot: R, clips: "
          "[{clip: a, from: 0.2, to: 0.6, rate: 2, repeat: 2}, b]}]}",
          "root: {blend2: {amount: 0.25, a: {slot: {name: L, input: {clip: base}}}, "
          "b: {slot: {name: R, input: {clip: base}}}}}"),
      "{at: 0, play: m}", 5);
  EXPECT_THAT(run.weights("turn", 4), are({.75}));
  EXPECT_THAT(run.times("a"), are({.4, .2, .4, 0, 0}));
  EXPECT_THAT(run.weights("b"), are({0, 0, 0, .25, .25}));
}

TEST(MontageSlot, AMontagesOwnCurveReplacesItsClips) {
  const Played run(R"(
clips: {base: {length: 1, curves: {C: 2}}, a: {length: 1, curves: {C: 100, D: 6}}}
montages: {m: {clip: a, blend_in: 0.4, curves: {C: [[0, 0], [1, 50]]}}}
root: {slot: {input: {clip: base}}})",
                   "{at: 0, play: m}", 2);
  EXPECT_THAT(run.frames[1].curves, are({6, 3}));
}

}  // namespace
}  // namespace gaitkeeper::test
