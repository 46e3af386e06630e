#include <algorithm>

#include "tests/graph/graphs.h"

namespace gaitkeeper::test {
namespace {

/// Each clip lasts six ticks, and begins with a notify of its own name.
std::string random_of(const std::string& settings) {
  return R"(
clips:
  a: {length: 0.1, notifies: [{name: a, at: 0}]}
  b: {length: 0.1, notifies: [{name: b, at: 0}]}
  c: {length: 0.1, notifies: [{name: c, at: 0}]}
  long: {length: 1}
root: {random: {)" +
         settings + "}}";
}

/// A letter for each time that a clip began.
std::string turns(const std::string& settings, int ticks) {
  std::string letters;
  for (const std::string& line : Native(random_of(settings)).step(ticks).log("notify")) {
    letters += line.back();
  }
  return letters;
}

TEST(RandomPlayer, ASeedFixesTheOrder) {
  const std::string order = turns("clips: [a, b, c], seed: 7", 180);
  EXPECT_EQ(order.size(), 30U);
  EXPECT_EQ(turns("clips: [a, b, c], seed: 7", 180), order);
  EXPECT_NE(turns("clips: [a, b, c], seed: 8", 180), order);
}

TEST(RandomPlayer, ChoosesByChance) {
  const std::string order = turns("clips: [a, {clip: b, chance: 3}, {clip: c, chance: 0}]", 6000);
  // Four standard deviations of a thousand draws.
  EXPECT_NEAR(std::count(order.begin(), order.end(), 'b'), 750, 55);
  EXPECT_EQ(order.find('c'), std::string::npos);
}

TEST(RandomPlayer, AShufflePlaysEachOnceInARoundAndNoneTwiceRunning) {
  const std::string order = turns("clips: [a, b, c], shuffle: true", 540);
  ASSERT_EQ(order.size(), 90U);
  for (auto round = order.begin(); round != order.end(); round += 3) {
    EXPECT_TRUE(std::is_permutation(round, round + 3, "abc")) << order;
  }
  EXPECT_EQ(std::adjacent_find(order.begin(), order.end()), order.end()) << order;
}

TEST(RandomPlayer, AClipPlaysItsCountAtItsRateAndDoesNotWrapAtTheEnd) {
  // Two passes at 1.6 take 7.5 ticks.
  Native run(random_of("clips: [{clip: a, plays: 2, rate: 1.6}]"));
  EXPECT_THAT(run.step(12).log("notify"),
              ElementsAre("0 notify a", "3 notify a", "8 notify a", "11 notify a"));
}

TEST(RandomPlayer, TheNextClipFadesInOverTheEndOfTheLastEvenIfItIsTheSame) {
  Native run(random_of("clips: [long], blend_in: 0.2"));
  ASSERT_EQ(run.step(48).frame().clips.size(), 1U);
  const std::vector<sim::ClipFrame>& clips = run.step(3).frame().clips;
  ASSERT_EQ(clips.size(), 2U);
  EXPECT_NEAR(clips[0].time, 0.85, kExact);
  EXPECT_NEAR(clips[0].weight, 0.75, kExact);
  EXPECT_NEAR(clips[1].time, 0.05, kExact);
  EXPECT_NEAR(clips[1].weight, 0.25, kExact);
}

}  // namespace
}  // namespace gaitkeeper::test
