// A tick's cost follows the clips that have weight, not the number of nodes or states.

#include <benchmark/benchmark.h>

#include <vector>

#include "bench/graph.h"

namespace gaitkeeper::bench {
namespace {

/// Both trees give clip0 and clip1 half the weight each, and clip2 none.
constexpr const char* kOneBlend3 =
    "{blend3: {a: {clip: clip0}, b: {clip: clip1}, c: {clip: clip2}, amount: step - 0.5}}";
constexpr const char* kThreeBlend2 = R"({blend2: {amount: step, b: {clip: clip2},
  a: {blend2: {amount: step + 0.25, b: {clip: clip1},
    a: {blend2: {amount: step + 1 / 3, a: {clip: clip0}, b: {clip: clip1}}}}}}})";

void blend_tree(benchmark::State& state, const char* root) {
  const auto model = load_graph(3, root);
  const auto character = model->spawn({.poses = state.range(0) != 0});
  tick(*character);
  for ([[maybe_unused]] auto iteration : state) tick(*character);
  state.counters["clips"] = sim::count(character->frame().clips);
}

/// Moves on to the next state every half second, through a fade of 0.2 s.
void machine(benchmark::State& state) {
  constexpr int kClips = 10;
  constexpr int kTicksInAState = 30;
  const auto state_count = static_cast<int>(state.range(1));
  const auto model = load_graph(kClips, ring_of_states(state_count, kClips, 0.2));
  const auto character = model->spawn({.poses = state.range(0) != 0});
  std::vector<sim::Command> steps;
  steps.reserve(state_count);
  for (int i = 0; i < state_count; ++i) steps.push_back(set_step(*model, i));

  int current = 0;
  const auto visit_next = [&] {
    current = (current + 1) % state_count;
    character->apply(steps[current]);
    for (int i = 0; i < kTicksInAState; ++i) tick(*character);
  };
  for (int i = 0; i < kClips; ++i) visit_next();  // Bakes the clips.
  while (state.KeepRunningBatch(kTicksInAState)) visit_next();
  if (character->frame().machines[0].state != current) state.SkipWithError("the machine is stuck");
}

BENCHMARK_CAPTURE(blend_tree, one_blend3, kOneBlend3)->ArgName("poses")->Arg(0)->Arg(1);
BENCHMARK_CAPTURE(blend_tree, three_blend2, kThreeBlend2)->ArgName("poses")->Arg(0)->Arg(1);
BENCHMARK(machine)->ArgNames({"poses", "states"})->ArgsProduct({{0, 1}, {10, 100, 1000}});

}  // namespace
}  // namespace gaitkeeper::bench
