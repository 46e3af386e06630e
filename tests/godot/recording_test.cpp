#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "runner/scenario/loader.h"
#include "runner/scenario/playback.h"
#include "tests/godot/scene.h"
#include "tests/support/paths.h"

// Each folder of recordings/ has a scene, a scenario, and what Godot 4.6.3 did with them: a line
// with the version, then one a tick.
namespace gaitkeeper::test {
namespace {

std::filesystem::path recordings() { return source_dir() / "tests/godot/recordings"; }

std::vector<std::string> recording_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(recordings())) {
    names.push_back(entry.path().filename().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

void expect_same_states(const sim::Catalog& catalog, const sim::Frame& frame,
                        const nlohmann::json& recorded) {
  nlohmann::json states = nlohmann::json::object();
  for (sim::Index m = 0; m < sim::count(catalog.machines); ++m) {
    const sim::MachineInfo& machine = catalog.machines[m];
    const sim::Index state = frame.machines[m].state;
    states[machine.name] = state == sim::kNone ? "" : machine.states[state].name;
  }
  EXPECT_EQ(states, recorded);
}

/// The engine shows a clip that plays twice as one total weight and one mean time.
void expect_same_clips(const sim::Catalog& catalog, const sim::Frame& frame,
                       const nlohmann::json& recorded) {
  std::map<std::string, std::pair<double, double>> sums;
  for (const auto& clip : recorded.items()) sums[clip.key()];
  for (const sim::ClipFrame& clip : frame.clips) {
    auto& [weight, weighted_time] = sums[catalog.clips[clip.clip].name];
    weight += clip.weight;
    weighted_time += clip.weight * clip.time;
  }
  for (const auto& [name, sum] : sums) {
    const nlohmann::json clip = recorded.value(name, nlohmann::json::object());
    EXPECT_NEAR(sum.first, clip.value("weight", 0.0), 1e-4) << name;
    if (std::abs(sum.first) < 0.01) continue;
    EXPECT_NEAR(sum.second / sum.first, clip.value("time", 0.0), 1e-3) << name;
  }
}

void expect_same_notifies(const sim::Catalog& catalog, const sim::Frame& frame,
                          const std::vector<std::string>& recorded) {
  std::vector<std::string> fired;
  for (const sim::Event& event : frame.events) {
    if (event.type == sim::EventType::Notify) fired.push_back(catalog.notifies[event.notify]);
  }
  EXPECT_THAT(fired, testing::UnorderedElementsAreArray(recorded));
}

/// From every tick, a copy must go on as the original does, though the original gets there first.
void expect_snapshots_replay(const runner::Scenario& scenario) {
  std::vector<runner::Playback> snapshots;
  std::vector<sim::Frame> frames;
  for (runner::Playback playback(scenario); !playback.done();) {
    snapshots.push_back(playback);
    frames.push_back(playback.advance());
  }
  for (runner::Playback& snapshot : snapshots) {
    const sim::Ticks taken_at = snapshot.next_tick();
    while (!snapshot.done()) {
      const sim::Frame& frame = snapshot.advance();
      ASSERT_TRUE(same_frame(frame, frames[frame.tick]))
          << "the snapshot of tick " << taken_at << " differs in tick " << frame.tick;
    }
  }
}

class Recording : public testing::TestWithParam<std::string> {
 protected:
  const std::filesystem::path folder = recordings() / GetParam();
  const runner::Scenario scenario = runner::load_scenario((folder / "scenario.yaml").string());
};

TEST_P(Recording, IsMatchedTickForTick) {
  std::ifstream lines(folder / "expected.jsonl");
  std::string line;
  ASSERT_TRUE(std::getline(lines, line));
  for (runner::Playback playback(scenario); !playback.done() && !HasFailure();) {
    ASSERT_TRUE(std::getline(lines, line));
    const nlohmann::json recorded = nlohmann::json::parse(line);
    const sim::Frame& frame = playback.advance();
    SCOPED_TRACE("tick " + std::to_string(frame.tick));
    expect_same_states(scenario.catalog(), frame, recorded.at("states"));
    expect_same_clips(scenario.catalog(), frame, recorded.at("clips"));
    expect_same_notifies(scenario.catalog(), frame, recorded.at("notifies"));
  }
  EXPECT_TRUE(HasFailure() || !std::getline(lines, line)) << "the recording is longer";
}

TEST_P(Recording, ReplaysFromASnapshot) { expect_snapshots_replay(scenario); }

TEST_P(Recording, IsNotChangedByBeingExplained) {
  runner::Playback explained(scenario);
  sim::Explanation explanation;
  for (runner::Playback playback(scenario); !playback.done();) {
    ASSERT_TRUE(same_frame(playback.advance(), explained.advance(&explanation)))
        << "tick " << playback.frame().tick;
  }
}

INSTANTIATE_TEST_SUITE_P(Godot, Recording, testing::ValuesIn(recording_names()),
                         [](const auto& named) { return named.param; });

TEST(GodotWrapper, ReplaysFromASnapshot) {
  expect_snapshots_replay(
      runner::load_scenario((source_dir() / "scenarios/godot/running_jump.yaml").string()));
}

}  // namespace
}  // namespace gaitkeeper::test
