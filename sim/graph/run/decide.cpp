#include <algorithm>
#include <utility>

#include "sim/graph/montage/slots.h"
#include "sim/graph/run/blends.h"
#include "sim/graph/run/machine.h"
#include "sim/graph/run/players.h"
#include "sim/graph/run/select.h"

namespace gaitkeeper::sim::graph {
namespace {

constexpr double kRelevantWeight = 1e-5;

void update_body(Tick& tick, Index index, Visit visit, bool reset) {
  const Node& node = tick.graph.nodes[index];
  switch (node.kind) {
    case NodeKind::Machine:
      return update_machine(tick, index, visit, reset);
    case NodeKind::Blend:
      return update_blend(tick, index, visit, reset);
    case NodeKind::Add:
      return update_add(tick, index, visit);
    case NodeKind::OneShot:
      return update_one_shot(tick, index, visit, reset);
    case NodeKind::Select:
      return update_select(tick, index, visit, reset);
    case NodeKind::Slot:
      return update_slot(tick, index, visit);
    case NodeKind::TimeScale:
      visit.speed = std::clamp(visit.speed * tick.number(node.amount, 1), -1e12, 1e12);
      break;
    case NodeKind::Inertialize:
      if (reset) tick.state.inertializers[node.data].reset = tick.state.step;
      break;
    case NodeKind::Player:
    case NodeKind::Pass:
      break;
  }
  visit_node(tick, node.inputs[0], visit);
}

void update_node(Tick& tick, Index index, const Visit& visit) {
  const Node& node = tick.graph.nodes[index];
  NodeState& now = tick.state.nodes[index];
  const bool first_update = now.visited == kNever;
  const bool was_relevant = now.visited == tick.state.step - 1 && now.strength > kRelevantWeight;
  const bool became_relevant = !was_relevant && visit.update_weight() > kRelevantWeight;
  const bool reset = std::exchange(now.epoch, visit.epoch) != visit.epoch;
  const bool is_player = node.kind == NodeKind::Player;
  now.visited = tick.state.step;
  now.strength = visit.update_weight();
  tick.state.scratch.visited.push_back(index);

  if (node.self_weight != kNone) tick.state.memory[node.self_weight] = now.strength;
  if (is_player) choose_player_clip(tick, node.data, reset);
  if (first_update) tick.run(node.on_init);
  if (became_relevant) tick.run(node.on_relevant);
  if (is_player) set_player_start(tick, node.data, became_relevant);
  tick.run(node.on_update);
  if (is_player) {
    commit_player(tick, node.data, visit, became_relevant);
  } else {
    update_body(tick, index, visit, reset);
  }
}

}  // namespace

void visit_node(Tick& tick, Index node, const Visit& visit) {
  if (!tick.graph.nodes[node].shared) return update_node(tick, node, visit);
  // A shared node waits, in index order, until all of its parents have added their weights.
  auto& waiting = tick.state.scratch.shared;
  const auto at = std::partition_point(waiting.begin(), waiting.end(),
                                       [&](const auto& entry) { return entry.first < node; });
  if (at == waiting.end() || at->first != node) {
    waiting.insert(at, {node, visit});
    return;
  }
  Visit& sum = at->second;
  sum.weight += visit.weight;
  sum.filtered += visit.filtered;
  sum.motion += visit.motion;
  sum.in_phase += visit.in_phase;
  sum.lighter_sample &= visit.lighter_sample;
  if (sum.strength_before_drop) *sum.strength_before_drop += visit.update_weight();
  // As both the base and the layer of a filtered blend, it gives up on one side what it gains.
  sum.strength = std::max({sum.strength, visit.strength, sum.weight, sum.filtered});
}

void decide(Tick& tick) {
  State& state = tick.state;
  state.scratch.visited.clear();
  state.scratch.links.clear();
  state.played_before.swap(state.playing);
  state.playing.clear();
  update_node(tick, tick.graph.root, {});
  // Nodes come after their inputs, so the last one waiting has no parent left to run.
  while (!state.scratch.shared.empty()) {
    const auto [node, visit] = state.scratch.shared.back();
    state.scratch.shared.pop_back();
    update_node(tick, node, visit);
  }
}

}  // namespace gaitkeeper::sim::graph
