#include "sim/graph/compile/compile.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/base/suggest.h"
#include "sim/graph/compile/builder.h"
#include "sim/graph/compile/scope.h"
#include "sim/graph/montage/compile.h"

namespace gaitkeeper::sim::graph {
namespace {

constexpr double kNotifyNudge = 1e-4;
constexpr Index kMostMarkerNames = 64;

ClipFacts facts_of(const Clip& clip, double root_distance) {
  ClipFacts facts{.speed = clip.length > 0 ? root_distance / clip.length : 0};
  const double nudge = std::min(kNotifyNudge, clip.length / 2);
  const auto inside = [&](double time) {
    if (time <= kTimeMargin) return nudge;
    return has_reached(time, clip.length) ? clip.length - nudge : time;
  };
  for (const Notify& notify : clip.notifies) {
    facts.notify_spans.push_back({inside(notify.at), inside(notify.until.value_or(notify.at))});
  }
  for (const Marker& marker : clip.markers) {
    if (marker.name >= kMostMarkerNames) {
      throw InputError(clip.source,
                       fmt::format("the graph has more than {} marker names", kMostMarkerNames),
                       "Reuse names: markers sync only between clips that share them.");
    }
    facts.markers |= std::uint64_t{1} << marker.name;
  }
  return facts;
}

void prepare_clips(const GraphDef& definition, Graph& graph) {
  const Text& bone = definition.root_motion_bone;
  const Index root_bone =
      bone.empty() ? kNone : require_bone(graph.catalog.skeleton.bones, bone.text, bone.source);
  graph.rig = std::make_unique<Rig>(graph.catalog, root_bone);
  for (Index i = 0; i < count(graph.catalog.clips); ++i) {
    const Clip& clip = graph.catalog.clips[i];
    std::optional<double> distance;
    if (i < count(definition.root_distances)) distance = definition.root_distances[i];
    if (!distance && root_bone != kNone) distance = graph.rig->root_distance(i);
    graph.clips.push_back(facts_of(clip, distance.value_or(0)));
    graph.clips_by_symbol.emplace_back(symbol_of(clip.name), i);
  }
  std::sort(graph.clips_by_symbol.begin(), graph.clips_by_symbol.end());
}

void build_structure(Builder& builder) {
  Graph& graph = builder.graph;
  for (const ProfileDef& profile : builder.definition.profiles) {
    graph.profiles.push_back({profile.mode, resolve_selections(graph.catalog, profile.bones, 1)});
    graph.catalog.profiles.push_back(
        {profile.name, profile.mode == ProfileMode::TimeFactor,
         selected_tracks(graph.catalog, profile.bones, graph.profiles.back().factors, 1)});
  }
  build_montages(builder);
  graph.root = build_node(builder, builder.definition.root, {&builder.definition.switches});
}

void compile_logic(Builder& builder) {
  GraphScope scope(builder, {});
  builder.graph.update = builder.compiler.statements(builder.definition.logic.update, scope);
  for (const std::function<void()>& job : builder.deferred) job();
}

/// Compiles the graph again with the parts that nothing uses, so that their mistakes show too.
void check_unused_parts(const GraphDef& definition, const Catalog& catalog) {
  Graph scratch;
  scratch.catalog.skeleton = catalog.skeleton;
  scratch.catalog.notifies = catalog.notifies;
  scratch.catalog.curves = catalog.curves;
  for (const Clip& clip : catalog.clips) {
    scratch.catalog.clips.push_back(
        {.name = clip.name, .length = clip.length, .curves = clip.curves});
  }
  Builder builder(definition, scratch);
  build_structure(builder);
  for (const NamedNode& named : definition.nodes) {
    if (builder.referenced.contains(named.name.text)) continue;
    builder.shared.clear();
    build_node(builder, {named.name.source, ReferenceDef{named.name, true}},
               {&definition.switches});
  }
  compile_logic(builder);
  // Stand-ins, for the statements that expect to run in some player's hook.
  GraphScope scope(builder, {.node = 0, .player = 0}, GraphScope::Strictness::Lenient);
  if (!scratch.players.empty()) builder.compiler.check_unused(scope);
}

}  // namespace

Expression Builder::expression(const Text& text, const Site& site,
                               const std::optional<expr::Type>& wanted, expr::Type* found) {
  if (text.empty()) return {};
  GraphScope scope(*this, site);
  return compiler.expression(text, scope, wanted, found);
}

std::unique_ptr<Graph> compile(GraphDef definition) {
  auto graph = std::make_unique<Graph>();
  Catalog& catalog = graph->catalog;
  catalog = std::move(definition.catalog);
  definition.logic.clips = names_of(catalog.clips);
  for (const MontageDef& montage : definition.montages) {
    std::erase(definition.logic.clips, catalog.clips[montage.timeline].name);
  }
  graph->movement = definition.movement;
  graph->curve_velocity = definition.switches.curve_velocity;
  graph->root_motion_drives = definition.root_motion_drives;
  prepare_clips(definition, *graph);

  Builder builder(definition, *graph);
  build_structure(builder);
  compile_logic(builder);
  catalog.variables = builder.compiler.variables();
  catalog.definitions = builder.compiler.definitions();
  catalog.has_movement = graph->movement.has_value() || graph->root_motion_drives;
  catalog.controls_read.assign(builder.controls_read.begin(), builder.controls_read.end());
  graph->variable_slots = builder.compiler.variable_slots();
  survey_graph(builder);
  check_slots(builder);
  describe_graph(builder);
  catalog.symbols = graph->program.symbols;

  if (builder.referenced.size() < definition.nodes.size() || builder.compiler.has_unused()) {
    check_unused_parts(definition, catalog);
  }
  list_named_notifies(builder);
  return graph;
}

}  // namespace gaitkeeper::sim::graph
