#include <map>

#include "sim/math/random.h"
#include "tests/montage/played.h"

namespace gaitkeeper::test {
namespace {

constexpr int kTicks = 150;

template <typename Item>
Item one_of(sim::Random& random, std::initializer_list<Item> items) {
  return items.begin()[random.below(static_cast<int>(items.size()))];
}

std::string random_montages(sim::Random& random) {
  std::string text;
  for (const char* name : {"m", "n", "o"}) {
    text += fmt::format("{}{}: {{clips: [noisy, a], slot: {}", text.empty() ? "" : ", ", name,
                        one_of(random, {"Outer", "Inner"}));
    for (const char* blend : {"blend_in", "blend_out"}) {
      text +=
          fmt::format(", {}: {}", blend, one_of(random, {"0", "0.1", "0.7", "{blend: inertial}"}));
    }
    text += fmt::format(", group: {}", one_of(random, {"g", "g", "h"}));
    text += fmt::format(", trigger_time: {}", one_of(random, {"-1", "0", "0.3"}));
    text += fmt::format(", stop_group: {}", random.chance(0.8));
    text += fmt::format(", sections: [{{name: A, at: 0{}}}",
                        one_of(random, {"", ", next: A", ", next: B"}));
    text += fmt::format(", {{name: B, at: 0.4{}}}]", one_of(random, {"", ", next: A"}));
    text += fmt::format(
        ", notifies: [{{name: own, at: 0.1, until: 0.4}}, {{name: branch, at: 0.2, until: 0.6, "
        "branching: true, do: {{if: p, then: '{}'}}}}]}}",
        one_of(random, {"play(m)", "stop()", "jump_to(n, B)", "set_rate(o, 2)"}));
  }
  return text;
}

std::string random_requests(sim::Random& random) {
  std::string text =
      fmt::format("{{at: {}f, stop: {{blend_out: 0}}, set: {{p: false}}}}", kTicks - 3);
  for (int i = 0; i < 30; ++i) {
    const int at = random.below(kTicks - 20);
    const char* montage = one_of(random, {"m", "n", "o"});
    const char* request =
        one_of(random, {"play: {0}", "play: {0}", "play: {{montage: {0}, rate: -1.5}}", "stop: {0}",
                        "jump_to: {{montage: {0}, section: B}}", "hitch: 9f", "set: {{p: true}}",
                        "set_next: {{montage: {0}, section: A, next: B}}",
                        "set_rate: {{montage: {0}, rate: 0}}"});
    text += fmt::format(", {{at: {}f, {}}}", at, fmt::format(fmt::runtime(request), montage));
  }
  return text;
}

void expect_sound(const Played& run) {
  std::map<std::pair<sim::Index, sim::Index>, int> open;
  int instances = 0;
  for (const sim::Frame& frame : run.frames) {
    double total = 0;
    for (const sim::ClipFrame& clip : frame.clips) total += clip.weight;
    ASSERT_NEAR(total, 1, 1e-9) << "tick " << frame.tick;
    for (const sim::Event& event : frame.events) {
      int& depth = open[{event.clip, event.key}];
      depth += event.type == sim::EventType::NotifyBegin ? 1 : 0;
      depth -= event.type == sim::EventType::NotifyEnd ? 1 : 0;
      ASSERT_TRUE(depth == 0 || depth == 1) << "tick " << frame.tick;
      instances += event.type == sim::EventType::MontageStarted ? 1 : 0;
      instances -= event.type == sim::EventType::MontageEnded ? 1 : 0;
    }
    ASSERT_EQ(instances, sim::count(frame.montages)) << "tick " << frame.tick;
  }
  EXPECT_EQ(instances, 0);
  for (const auto& [key, depth] : open) EXPECT_EQ(depth, 0);
}

void expect_a_snapshot_to_replay(const Played& run) {
  runner::Playback first(run.scenario());
  const std::size_t half = run.frames.size() / 2;
  for (std::size_t i = 0; i < half; ++i) first.advance();
  runner::Playback copy = first;
  while (!first.done()) first.advance();
  for (const sim::Frame& frame : std::span(run.frames).subspan(half)) {
    copy.advance();
    ASSERT_TRUE(copy.frame().clips == frame.clips && copy.frame().events == frame.events &&
                copy.frame().montages == frame.montages)
        << "tick " << frame.tick;
  }
}

TEST(MontageProperty, WeightsSumToOneEventsPairAndASnapshotReplays) {
  std::size_t notifies = 0;
  for (int seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    sim::Random random(seed);
    const std::string graph = with_montages(
        random_montages(random),
        fmt::format("notify_states: {}\nroot: {{slot: {{name: Outer, input: {{slot: {{name: Inner, "
                    "input: {{clip: base}}}}}}}}}}",
                    seed % 2 == 0 ? "begin" : "every_tick"));
    const Played run(graph, random_requests(random), kTicks, 20);
    expect_sound(run);
    expect_a_snapshot_to_replay(run);
    notifies += run.notifies().size();
  }
  EXPECT_GT(notifies, 1000U);
}

}  // namespace
}  // namespace gaitkeeper::test
