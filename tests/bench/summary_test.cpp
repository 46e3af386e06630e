#include <gmock/gmock.h>

#include "runner/report/bench/report.h"

namespace gaitkeeper::runner::bench {
namespace {

using testing::HasSubstr;

/// Ticks of 100, 150 and 250 ns at depths 0, 1 and 3, and a clock that takes 20 ns to read.
Measurement three_depths() {
  const Workload workload{.stretches = {{0, 10}, {1, 1}, {3, 2}, {0, 7}},
                          .rows = {{0, 17, 1, 1}, {1, 1, 2, 2}, {3, 2, 3.5, 4}},
                          .depth = {3, 0.2},
                          .active_clips = {4, 0.25}};
  const std::vector<std::vector<float>> passes{
      {4e6, 170, 520, 720}, {1020, 4e6, 520, 720}, {1020, 170, 4e6, 720}};
  return summarise(workload, passes, 20);
}

TEST(BenchSummary, LeavesOutPreemptionAndTheClocksOwnCost) {
  const Measurement measurement = three_depths();
  EXPECT_EQ(measurement.rows[0].ns_per_tick, 100);
  EXPECT_EQ(measurement.rows[1].ns_per_tick, 150);
  EXPECT_EQ(measurement.rows[2].ns_per_tick, 250);
  EXPECT_EQ(measurement.ticks, 20);
  EXPECT_EQ(measurement.ns_per_tick, (1700 + 150 + 500) / 20.0);
  EXPECT_NEAR(measurement.ns_per_level.value_or(0), 50, 1e-9);
}

TEST(BenchSummary, OneDepthHasNoSlope) {
  const std::vector<std::vector<float>> passes{{500}};
  const Report report{.measurement = summarise({{{0, 5}}, {{0, 5, 1, 1}}}, passes, 0)};
  EXPECT_THAT(to_text(report), HasSubstr("A tick takes 100 ns. The depth never changes"));
  EXPECT_THAT(to_json(report), HasSubstr(R"("ns_per_level":null)"));
}

TEST(BenchSummary, TheTableGivesTheCostOfALevelAcrossSkippedDepths) {
  const std::string text = to_text({.scenario = "walk", .measurement = three_depths()});
  EXPECT_THAT(text, HasSubstr("walk: 20 ticks, no poses, median of 3 passes"));
  EXPECT_THAT(text, testing::ContainsRegex("\n +3 +2 +3.5 +4 +250 +\\+50  (█){36}\n"));
  EXPECT_THAT(text, testing::ContainsRegex("\n +0 +17 +1.0 +1 +100 +(█){14}\n"));
}

TEST(BenchSummary, ABudgetMayBeReachedButNotPassed) {
  Report report{.measurement = three_depths()};
  report.budgets = judge(report.measurement, {Limit{3}, Limit{4}});
  EXPECT_TRUE(report.passed());
  report.budgets = judge(report.measurement, {Limit{3}, Limit{3, {"gaitkeeper.yaml", 2, 5}}});
  EXPECT_FALSE(report.passed());
  EXPECT_THAT(to_text(report), HasSubstr("OVER BUDGET: active clips reached 4 at 0.25 s, and the "
                                         "limit is 3 (gaitkeeper.yaml:2:5)."));
}

}  // namespace
}  // namespace gaitkeeper::runner::bench
