#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <vector>

#include "runner/scenario/loader.h"
#include "runner/scenario/playback.h"
#include "runner/system/files.h"
#include "tests/support/native.h"
#include "tests/support/paths.h"
#include "tests/support/random_graph.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define GAITKEEPER_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define GAITKEEPER_SANITIZED
#endif
#endif

namespace {

thread_local long allocations = 0;

}  // namespace

#ifdef GAITKEEPER_SANITIZED
// A sanitizer has replaced `new` already, and calls this.
extern "C" void __sanitizer_malloc_hook(const volatile void*, std::size_t) { ++allocations; }
#else
static void* counted(void* memory) {
  ++allocations;
  if (memory == nullptr) std::abort();
  return memory;
}

// The array and nothrow forms call these.
void* operator new(std::size_t size) {
  return counted(std::malloc(std::max<std::size_t>(size, 1)));
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto unit = static_cast<std::size_t>(alignment);
  return counted(std::aligned_alloc(unit, (size / unit + 1) * unit));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { std::free(memory); }
#endif

namespace gaitkeeper::test {
namespace {

long allocations_until(runner::Playback& playback, sim::Ticks end) {
  const long before = allocations;
  while (playback.next_tick() < end) playback.advance();
  return allocations - before;
}

TEST(SteadyTick, AllocatesNothingInAnyShippedScenario) {
  constexpr int kPasses = 6;
  runner::Loader loader;
  std::vector<runner::ScenarioFile> files = runner::find_scenarios({source_dir().string()});
  // It has every kind of Godot's value tracks.
  const auto tracks = source_dir() / "tests/verify/recordings/scenario.yaml";
  files.push_back(runner::find_scenarios({tracks.string()}).at(0));
  for (const runner::ScenarioFile& file : files) {
    SCOPED_TRACE(file.name);
    std::string text = runner::read_file(file.path, 1U << 20U);
    if (const auto own = text.find("\nrepeat:"); own != std::string::npos)
      text.insert(own + 1, "#");
    const runner::Scenario scenario =
        loader.load_text(file.path, text + "repeat: " + std::to_string(kPasses));
    runner::Playback playback(scenario, true);
    // Buffers grow to what the timeline needs, which also shows that the count works.
    EXPECT_GT(allocations_until(playback, scenario.ticks / kPasses * (kPasses - 1)), 0);
    EXPECT_EQ(allocations_until(playback, scenario.ticks), 0);
  }
}

/// Random inputs never repeat, so a rare combination may still grow a buffer late in a run.
TEST(SteadyTick, AllocatesInAlmostNoTickOfARandomGraph) {
  constexpr int kSeeds = 20;
  constexpr int kSteps = 1000;
  int allocating = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    sim::Random random(seed);
    const auto model = native_model(random_graph(random));
    const auto character = model->spawn({.poses = seed % 5 == 0});
    for (int step = 0; step < 3 * kSteps; ++step) random_step(random, *character);
    for (int step = 0; step < kSteps; ++step) {
      const long before = allocations;
      random_step(random, *character);
      allocating += allocations > before ? 1 : 0;
    }
  }
  // One allocation for each link, or for each montage played, would make hundreds.
  EXPECT_LT(allocating, 2 * kSeeds);
}

}  // namespace
}  // namespace gaitkeeper::test
