#include <fmt/core.h>

#include <algorithm>

#include "sim/graph/compile/builder.h"

namespace gaitkeeper::sim::graph {
namespace {

Index add_blend(Catalog& catalog, BlendInfo blend) {
  catalog.blends.push_back(std::move(blend));
  return count(catalog.blends) - 1;
}

/// A player that changes its clip hands its time on to the next.
bool is_synced(const Player& player, const Node& node) {
  const bool has_hooks =
      !node.on_init.empty() || !node.on_relevant.empty() || !node.on_update.empty();
  return player.group != kNone || player.phase != kNone || player.options.evaluator || has_hooks ||
         player.clip.present() || (player.start.present() && !player.start.constant);
}

/// A variable's type admits every clip, but it can only come to hold one that the graph spells.
std::set<double> symbols_spelt(const Builder& builder) {
  const expr::Memory& memory = builder.graph.program.memory;
  std::set<double> symbols(memory.begin(), memory.end());
  for (const VariableInfo& variable : builder.compiler.variables()) {
    if (!variable.settable) continue;
    for (const std::string& choice : variable.choices) symbols.insert(symbol_of(choice));
  }
  return symbols;
}

/// Nodes come after their inputs, so one pass from the end hands each its parents' filters.
void describe_players(Builder& builder) {
  Graph& graph = builder.graph;
  graph.catalog.players.resize(graph.players.size());
  const std::set<double> spelt = symbols_spelt(builder);
  std::vector<std::set<Index>> filters(graph.nodes.size());
  for (Index index = count(graph.nodes) - 1; index >= 0; --index) {
    const Node& node = graph.nodes[index];
    for (Index i = 0; i < count(node.inputs); ++i) {
      if (node.inputs[i] == kNone) continue;
      filters[node.inputs[i]].insert(filters[index].begin(), filters[index].end());
      if (i > 0 && node.filter != kNone) filters[node.inputs[i]].insert(node.filter);
    }
    if (node.kind != NodeKind::Player) continue;
    const Player& player = graph.players[node.data];
    const PlayerSurvey& survey = builder.surveys[node.data];
    PlayerInfo& info = graph.catalog.players[node.data];
    for (const Index clip : survey.clips) {
      if (spelt.contains(symbol_of(graph.catalog.clips[clip].name))) info.clips.push_back(clip);
    }
    info.filters.assign(filters[index].begin(), filters[index].end());
    info.silent = player.teleports();
    info.synced = is_synced(player, node);
    if (survey.site.state_branch != kNone) {
      info.machine = graph.branches[survey.site.state_branch].machine;
      info.state = graph.branches[survey.site.state_branch].state;
    }
    for (Index at = player.branch; at != kNone; at = graph.branches[at].parent) {
      const Index listed = graph.branches[at].listed;
      if (listed != kNone) info.branches.insert(info.branches.begin(), listed);
    }
  }
}

/// A one-shot has no name of its own, so it goes by its first clip.
void describe_one_shots(Graph& graph) {
  Catalog& catalog = graph.catalog;
  for (const PlayerInfo& player : catalog.players) {
    for (const Index branch : player.branches) {
      std::string& name = catalog.branches[branch].name;
      if (name.empty()) name = catalog.clips[player.clips.front()].name;
    }
  }
  for (OneShot& shot : graph.one_shots) {
    const std::string& name = catalog.branches[graph.branches[shot.branch].listed].name;
    const std::string curve = shot.ease.name();
    shot.blend_in = add_blend(catalog, {fmt::format("the fade-in of {}", name), false, curve});
    shot.blend_out = add_blend(catalog, {fmt::format("the fade-out of {}", name), false, curve});
  }
}

}  // namespace

void list_branch(Builder& builder, Index branch, BranchInfo info) {
  builder.graph.branches[branch].listed = count(builder.graph.catalog.branches);
  builder.graph.catalog.branches.push_back(std::move(info));
}

void describe_graph(Builder& builder) {
  Graph& graph = builder.graph;
  describe_players(builder);
  describe_one_shots(graph);
  graph.swap_blend = add_blend(graph.catalog, {"the blend of a clip's swap", true});
  graph.statement_blend = add_blend(graph.catalog, {"the blend of `inertialize`", true});
}

}  // namespace gaitkeeper::sim::graph
