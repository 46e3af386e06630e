#include "sim/base/suggest.h"

#include <gtest/gtest.h>

#include "tests/support/workspace.h"

namespace gaitkeeper::sim {
namespace {

TEST(Suggest, FindsSlipsOfTheKeyboardAndOfCase) {
  const std::vector<std::string> names{"Idle", "Run", "duration"};
  EXPECT_EQ(nearest_name("Rnu", names), "Run");
  EXPECT_EQ(nearest_name("IDLE", names), "Idle");
  EXPECT_EQ(nearest_name("duraton", names), "duration");
  EXPECT_EQ(nearest_name("Crouching", names), std::nullopt);
}

TEST(Suggest, FindsTheOneNameThatIsLongerOrShorter) {
  const std::vector<std::string> names{"hermite_cubic", "inertial", "circular_in", "circular_out"};
  EXPECT_EQ(nearest_name("hermite", names), "hermite_cubic");
  EXPECT_EQ(nearest_name("inertialization", names), "inertial");
  EXPECT_EQ(nearest_name("circu", names), std::nullopt);
}

TEST(Suggest, AnUnknownNameIsAPositionedErrorWithTheChoices) {
  const auto error = test::error_from([] {
    throw_unknown({"a.yaml", 3, 7}, "state", "Swim", {"Idle", "Run"});
  });
  EXPECT_EQ(error, "a.yaml:3:7: error: unknown state 'Swim'\n  Use one of: Idle, Run.");
}

}  // namespace
}  // namespace gaitkeeper::sim
