#include <fmt/core.h>

#include "sim/base/suggest.h"
#include "sim/graph/compile/builder.h"

namespace gaitkeeper::sim::graph {

void build_random(Builder& builder, const NodeDef& definition, const Place& place, Node& node) {
  Graph& graph = builder.graph;
  node.kind = NodeKind::Random;
  node.data = count(graph.random_players);
  RandomPlayer random{std::get<RandomDef>(definition.body)};
  // Unless told otherwise, two nodes with the same clips do not play in step.
  random.settings.seed = random.settings.seed.value_or(node.data);
  Place inner = place;
  inner.clock = builder.clock_count++;
  for (const NodeDef& input : definition.inputs) {
    const Text& name = std::get<PlayerDef>(input.body).clip;
    random.clips.push_back(require_name(graph.catalog.clips, name.text, "clip", name.source));
    if (graph.catalog.clips[random.clips.back()].length <= 0) {
      throw InputError(name.source,
                       fmt::format("clip '{}' has no length, so it cannot take a turn", name.text),
                       "Give it a `length`.");
    }
    for (int side = 0; side < 2; ++side) node.inputs.push_back(build_node(builder, input, inner));
  }
  graph.random_players.push_back(std::move(random));
}

}  // namespace gaitkeeper::sim::graph
