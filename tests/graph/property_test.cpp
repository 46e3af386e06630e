#include <set>

#include "sim/pose/pose.h"
#include "tests/graph/graphs.h"
#include "tests/support/random_graph.h"

namespace gaitkeeper::test {
namespace {

constexpr int kSeeds = 40;
constexpr int kSteps = 300;

void for_each_random_graph(const std::function<void(const sim::Model&, sim::Random&)>& check) {
  for (int seed = 0; seed < kSeeds && !::testing::Test::HasFailure(); ++seed) {
    sim::Random random(seed);
    const std::string graph = random_graph(random);
    SCOPED_TRACE("seed " + std::to_string(seed) + ":\n" + graph);
    check(*native_model(graph), random);
  }
}

bool same_frames(const sim::Frame& a, const sim::Frame& b) {
  return a.tick == b.tick && a.machines == b.machines && a.state_weights == b.state_weights &&
         a.clips == b.clips && a.events == b.events && a.remarks == b.remarks &&
         a.curves == b.curves && a.variables == b.variables && a.blends == b.blends &&
         a.montages == b.montages;
}

std::vector<float> floats_of(const sim::Character& character) {
  std::vector<float> floats;
  character.pose()->append_floats(floats);
  return floats;
}

TEST(RandomGraphs, WeightsArePositiveAndSumToOne) {
  int deepest = 0;
  for_each_random_graph([&](const sim::Model& model, sim::Random& random) {
    const auto character = model.spawn({});
    const sim::Frame& frame = character->frame();
    for (int step = 0; step < kSteps; ++step) {
      random_step(random, *character);
      deepest = std::max(deepest, frame.depth());
      for (sim::Index machine = 0; machine < sim::count(frame.machines); ++machine) {
        double sum = 0;
        for (const sim::StateWeight& entry : frame.weights_of(machine)) {
          ASSERT_GT(entry.weight, 0);
          sum += entry.weight;
        }
        ASSERT_NEAR(sum, frame.machines[machine].state == sim::kNone ? 0 : 1, kExact) << frame.tick;
      }
      double sum = 0;
      for (const sim::ClipFrame& clip : frame.clips) {
        ASSERT_TRUE(clip.time >= 0 && clip.time <= model.catalog().clips[clip.clip].length);
        sum += clip.weight;
      }
      ASSERT_NEAR(sum, 1, kExact) << frame.tick;
    }
  });
  EXPECT_GT(deepest, 8) << "the graphs must interrupt their fades for this to mean much";
}

TEST(RandomGraphs, NotifyStatesBeginAndEndInPairs) {
  int pairs = 0;
  for_each_random_graph([&](const sim::Model& model, sim::Random& random) {
    const auto character = model.spawn({});
    std::set<sim::Index> open;
    for (int step = 0; step < kSteps; ++step) {
      random_step(random, *character);
      for (const sim::Event& event : character->frame().events) {
        if (event.type == sim::EventType::NotifyBegin) {
          ASSERT_TRUE(open.insert(event.notify).second) << character->frame().tick;
        } else if (event.type == sim::EventType::NotifyEnd) {
          ASSERT_EQ(open.erase(event.notify), 1U) << character->frame().tick;
          ++pairs;
        }
      }
    }
  });
  EXPECT_GT(pairs, 100);
}

TEST(RandomGraphs, ASnapshotFromAnyTickReplaysTheSame) {
  for_each_random_graph([](const sim::Model& model, sim::Random& random) {
    const auto original = model.spawn({.poses = true});
    for (int stretch = 0; stretch < 10; ++stretch) {
      const auto snapshot = original->clone();
      const int steps = 1 + random.below(20);
      sim::Random same_inputs = random;
      std::vector<sim::Frame> frames;
      for (int step = 0; step < steps; ++step) {
        random_step(random, *original);
        frames.push_back(original->frame());
      }
      for (const sim::Frame& frame : frames) {
        random_step(same_inputs, *snapshot);
        ASSERT_TRUE(same_frames(snapshot->frame(), frame)) << frame.tick;
      }
      ASSERT_EQ(floats_of(*snapshot), floats_of(*original));
    }
  });
}

TEST(RandomGraphs, HaveEveryKindOfBlueprintNode) {
  std::string graphs;
  for (int seed = 0; seed < kSeeds; ++seed) {
    sim::Random random(seed);
    graphs += random_graph(random);
  }
  for (const std::string kind : {"cached", "layer", "random", "multi_blend", "modify_curve", "rest",
                                 "aim_offset", "reference", "space", "grid", "select"}) {
    EXPECT_NE(graphs.find(kind + ": "), std::string::npos) << kind;
  }
}

TEST(RandomGraphs, NeitherPosesNorExplanationsChangeAFrame) {
  for_each_random_graph([](const sim::Model& model, sim::Random& random) {
    const auto plain = model.spawn({});
    const auto watched = model.spawn({.poses = true});
    sim::Random same_inputs = random;
    sim::Explanation why;
    for (int step = 0; step < kSteps / 3; ++step) {
      random_step(random, *plain);
      random_step(same_inputs, *watched, &why);
      ASSERT_TRUE(same_frames(plain->frame(), watched->frame())) << plain->frame().tick;
    }
  });
}

}  // namespace
}  // namespace gaitkeeper::test
