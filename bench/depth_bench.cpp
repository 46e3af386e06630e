// What each level of interruption costs, on 67 joints. In a chain every level is another state,
// and so another pose. A ping-pong between two states deepens the stack but keeps two poses.

#include <benchmark/benchmark.h>

#include <vector>

#include "bench/graph.h"
#include "sim/pose/mixer.h"

namespace gaitkeeper::bench {
namespace {

constexpr int kDeepest = 32;
/// Fades last far longer than a run, so the depth holds still while it is measured.
constexpr double kFadeSeconds = 1000;
constexpr int kSettlingTicks = 600;
constexpr int kTicksInARun = 6000;

const sim::Model& chain() {
  static const auto model =
      load_graph(kDeepest + 1, ring_of_states(kDeepest + 1, kDeepest + 1, kFadeSeconds));
  return *model;
}

const sim::Model& ping_pong() {
  static const auto model = load_graph(2, ring_of_states(2, 2, kFadeSeconds));
  return *model;
}

using Graph = const sim::Model& (*)();

std::unique_ptr<sim::Character> interrupted(benchmark::State& state, const sim::Model& model,
                                            bool poses) {
  const auto depth = static_cast<int>(state.range(0));
  auto character = model.spawn({.poses = poses});
  tick(*character);
  for (int level = 1; level <= depth; ++level) {
    character->apply(set_step(model, level % sim::count(model.catalog().machines[0].states)));
    tick(*character);
  }
  for (int i = 0; i < kSettlingTicks; ++i) tick(*character);
  if (character->frame().depth() != depth) state.SkipWithError("the stack has the wrong depth");
  state.counters["clips"] = sim::count(character->frame().clips);
  state.SetComplexityN(depth + 1);
  return character;
}

void run_ticks(benchmark::State& state, const sim::Character& start) {
  while (state.KeepRunningBatch(kTicksInARun)) {
    const auto character = start.clone();
    for (int i = 0; i < kTicksInARun; ++i) tick(*character);
  }
}

/// Rules, weights, clocks and the frame: a tick without poses.
void update(benchmark::State& state, Graph graph) {
  run_ticks(state, *interrupted(state, graph(), false));
}

/// The mixer alone, on the clips that one second of those ticks proposes.
void evaluate(benchmark::State& state, Graph graph) {
  const auto character = interrupted(state, graph(), false);
  const sim::Rig rig(graph().catalog());
  sim::Mixer mixer(rig, true);
  std::vector<sim::PosePlan> plans(60, sim::PosePlan(rig.channel_count()));
  for (sim::PosePlan& plan : plans) {
    tick(*character);
    std::vector<sim::Proposal> proposals;
    for (const sim::ClipFrame& clip : character->frame().clips) {
      proposals.push_back({.clip = clip.clip, .time = clip.time, .weight = clip.weight});
    }
    plan.mix(proposals);
    mixer.run(plan, 1.0 / 60);
  }
  while (state.KeepRunningBatch(sim::count(plans))) {
    for (const sim::PosePlan& plan : plans) mixer.run(plan, 1.0 / 60);
  }
}

void whole_tick(benchmark::State& state, Graph graph) {
  run_ticks(state, *interrupted(state, graph(), true));
}

/// The fitted N is depth + 1.
void at_each_depth(benchmark::internal::Benchmark* family) {
  family->ArgName("depth")->Complexity();
  for (const int depth : {0, 1, 2, 4, 8, 16, 24, kDeepest}) family->Arg(depth);
}

BENCHMARK_CAPTURE(update, chain, chain)->Apply(at_each_depth);
BENCHMARK_CAPTURE(evaluate, chain, chain)->Apply(at_each_depth);
BENCHMARK_CAPTURE(whole_tick, chain, chain)->Apply(at_each_depth);
BENCHMARK_CAPTURE(update, ping_pong, ping_pong)->Apply(at_each_depth);
BENCHMARK_CAPTURE(evaluate, ping_pong, ping_pong)->Apply(at_each_depth);
BENCHMARK_CAPTURE(whole_tick, ping_pong, ping_pong)->Apply(at_each_depth);

}  // namespace
}  // namespace gaitkeeper::bench
