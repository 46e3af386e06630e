#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/math/random.h"
#include "tests/golden/traces.h"

namespace gaitkeeper::runner::golden {
namespace {

constexpr std::array kTolerances{0.0, 1e-13, 1e-9, 3e-6, 1e-4, 1e-3, 0.02};

/// Those of a frame's numbers that a golden answers for.
std::vector<double*> numbers_in(TraceFrame& frame, double tolerance) {
  std::vector<double*> numbers;
  for (WeightSample& sample : frame.weights) numbers.push_back(&sample.weight);
  for (ValueSample& sample : frame.values) {
    if (sample.word.empty()) numbers.push_back(&sample.number);
  }
  for (ClipSample& sample : frame.clips) {
    // Without weight a clip has no time, so such instances of it can stand in for each other.
    const bool heavy = std::abs(sample.weight) > 2 * tolerance;
    const auto instances =
        std::count_if(frame.clips.begin(), frame.clips.end(),
                      [&](const ClipSample& other) { return other.clip == sample.clip; });
    if (heavy || instances == 1)
      numbers.insert(numbers.end(), {&sample.weight, &sample.masked_weight});
    if (heavy) numbers.push_back(&sample.time);
  }
  return numbers;
}

TEST(GoldenProperty, ATracePassesAgainstItsOwnGoldenAtAnyTolerance) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Trace trace = random_trace(seed, 120);
    for (const double written : kTolerances) {
      const std::string golden =
          write_trace(trace, record_everything(), ToleranceSettings(written));
      for (const double checked : {written, 0.0, 0.5}) {
        const Difference difference =
            compare_trace(golden, trace, record_everything(), ToleranceSettings(checked));
        ASSERT_EQ(to_text(difference, ""), "") << seed << " " << written << " " << checked;
      }
    }
  }
}

TEST(GoldenProperty, ATraceLongerThanTheWritersWindowPasses) {
  const Trace trace = random_trace(7, 9000);
  const std::string golden = write_trace(trace, record_everything());
  EXPECT_EQ(to_text(compare_trace(golden, trace, record_everything()), ""), "");
}

TEST(GoldenProperty, AnyChangeBeyondToleranceIsCaught) {
  sim::Random random(1);
  for (const double tolerance : {1e-7, 3e-6, 1e-4, 1e-3, 0.02}) {
    const Trace trace = random_trace(random.bits(), 40);
    // Half of the goldens are too coarse for the tolerance that they are checked at.
    for (const double written : {tolerance, 1e-3}) {
      const std::string golden =
          write_trace(trace, record_everything(), ToleranceSettings(written));
      for (int trial = 0; trial < 60; ++trial) {
        Trace changed = trace;
        const auto numbers = numbers_in(changed[random.below(40)], tolerance);
        *numbers[random.below(sim::count(numbers))] +=
            (random.chance(0.5) ? 1.01 : -1.01) * tolerance;
        ASSERT_FALSE(
            compare_trace(golden, changed, record_everything(), ToleranceSettings(tolerance))
                .empty())
            << tolerance << " " << written << " " << trial;
      }
    }
  }
}

TEST(GoldenProperty, SmallWeightsOfOppositeSignAreStillTooFarApart) {
  const auto playing = [](double weight) {
    return Trace{{.tick = 0, .clips = {{Name("a"), 0, weight, weight}}}};
  };
  EXPECT_FALSE(compare_trace(write_trace(playing(0.0008)), playing(-0.0008)).empty());
}

TEST(GoldenProperty, ChangesOfUpToFourFifthsOfTheTolerancePass) {
  sim::Random random(2);
  for (const double tolerance : {1e-7, 1e-4, 1e-3, 0.02}) {
    const Trace trace = random_trace(random.bits(), 300);
    const std::string golden =
        write_trace(trace, record_everything(), ToleranceSettings(tolerance));
    Trace changed = trace;
    for (TraceFrame& frame : changed) {
      for (double* number : numbers_in(frame, tolerance))
        *number += random.between(-0.78, 0.78) * tolerance;
    }
    EXPECT_EQ(
        to_text(compare_trace(golden, changed, record_everything(), ToleranceSettings(tolerance)),
                ""),
        "");
  }
}

TEST(GoldenProperty, AnyChangeOfStateOrEventIsCaughtAtTheWidestTolerance) {
  const Trace trace = random_trace(3, 60);
  const std::string golden = write_trace(trace, record_everything());
  const std::vector<void (*)(TraceFrame&)> edits{
      [](TraceFrame& frame) {
        frame.machines.push_back({Name("other"), Name("A")});
      },
      [](TraceFrame& frame) { frame.machines.clear(); },
      [](TraceFrame& frame) { frame.events.clear(); },
      [](TraceFrame& frame) { frame.events.push_back({.name = Name("new")}); },
      [](TraceFrame& frame) { frame.values.back().word = Name("null"); },
      [](TraceFrame& frame) { std::reverse(frame.events.begin(), frame.events.end()); },
      [](TraceFrame& frame) {
        for (MachineSample& machine : frame.machines) ++machine.depth;
      }};
  for (std::size_t edit = 0; edit < edits.size(); ++edit) {
    for (std::size_t i = 0; i < trace.size(); ++i) {
      Trace changed = trace;
      edits[edit](changed[i]);
      const bool same = fold_digest(0, changed[i]) == fold_digest(0, trace[i]);
      ASSERT_EQ(compare_trace(golden, changed, record_everything(), ToleranceSettings(1e9)).empty(),
                same)
          << edit << " " << i;
    }
  }
}

TEST(GoldenProperty, UnrelatedTracesGiveChangesInOrderAndOnOneLineEach) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const std::string golden = write_trace(random_trace(seed, 150), record_everything());
    const Difference difference =
        compare_trace(golden, random_trace(seed + 100, 150), record_everything());
    ASSERT_FALSE(difference.empty());
    EXPECT_TRUE(std::is_sorted(difference.changes.begin(), difference.changes.end(),
                               [](const Change& a, const Change& b) { return a.tick < b.tick; }));
    for (const Change& change : difference.changes) {
      EXPECT_EQ(change.text.find_first_of("\n\x01\xff"), std::string::npos) << change.text;
    }
  }
}

}  // namespace
}  // namespace gaitkeeper::runner::golden
