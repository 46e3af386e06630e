#include <gaitkeeper/gaitkeeper.h>
#include <gtest/gtest.h>

class Animation : public testing::TestWithParam<std::filesystem::path> {};

TEST_P(Animation, MatchesItsGolden) {
  const gaitkeeper::Result result = gaitkeeper::run_scenario(GetParam());
  EXPECT_TRUE(result.passed) << result.report;
}

INSTANTIATE_TEST_SUITE_P(Suite, Animation, testing::ValuesIn(gaitkeeper::list_scenarios(".")));
