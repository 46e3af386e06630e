#include <fmt/core.h>

#include <algorithm>

#include "sim/base/suggest.h"
#include "sim/graph/compile/builder.h"
#include "sim/graph/compile/scope.h"

namespace gaitkeeper::sim::graph {
namespace {

const LayerDef* find_layer(const std::vector<LayerDef>& layers, const std::string& name) {
  const auto found = std::find_if(layers.begin(), layers.end(),
                                  [&](const LayerDef& layer) { return layer.name.text == name; });
  return found == layers.end() ? nullptr : &*found;
}

const std::vector<LayerDef>& layers_of(const GraphDef& definition, Index implementation) {
  return implementation == kNone ? definition.layers
                                 : definition.implementations[implementation].layers;
}

Index called_layer(Builder& builder, const Text& name) {
  Graph& graph = builder.graph;
  if (const Index known = index_of(graph.layers, name.text); known != kNone) return known;
  std::set<std::string> names;
  for (Index i = kNone; i < count(graph.implementations); ++i) {
    for (const LayerDef& layer : layers_of(builder.definition, i)) {
      names.insert(layer.name.text);
      if (i == kNone || layer.name.text != name.text) continue;
      graph.implementations[i].layers.push_back(count(graph.layers));
    }
  }
  if (!names.contains(name.text)) throw_unknown(name.source, "layer", name.text, names_of(names));
  graph.layers.push_back(name.text);
  return count(graph.layers) - 1;
}

/// A layer that the graph has no node for passes its first input pose on, or is at rest.
Index build_missing_layer(Builder& builder, const Place& place) {
  const std::vector<Index>& poses = builder.input_poses[place.call].caches;
  Node node{.kind = NodeKind::Rest};
  if (!poses.empty()) read_cache(builder, poses.front(), place, node);
  builder.graph.nodes.push_back(std::move(node));
  return count(builder.graph.nodes) - 1;
}

/// The values are in the caller's names, and the variables in each implementation's.
void compile_arguments(Builder& builder, const LayerCallDef& written, Index call, const Site& site,
                       Index caller) {
  for (const auto& [name, value] : written.arguments) {
    bool taken = false;
    for (LayerChoice& choice : builder.graph.layer_calls[call].choices) {
      if (builder.graph.branches[choice.branch].listed == kNone) continue;
      builder.compiler.enter_module(choice.implementation);
      const std::optional<expr::Term> variable = builder.compiler.writable_variable(name.text);
      builder.compiler.enter_module(caller);
      if (!variable) continue;
      choice.arguments.push_back({builder.expression(value, site, variable->type), variable->slot});
      taken = true;
    }
    if (taken) continue;
    throw InputError(
        name.source,
        fmt::format("no implementation of '{}' has a variable '{}'", written.name.text, name.text),
        "Declare it under the implementation's `variables`.");
  }
}

Index build_choice(Builder& builder, const LayerCallDef& written, Place place) {
  const LayerDef* layer =
      find_layer(layers_of(builder.definition, place.implementation), written.name.text);
  place.branch = add_branches(builder, place, 1);
  builder.graph.layer_calls[place.call].choices.push_back(
      {place.implementation, place.branch, layer != nullptr ? layer->blend : LayerBlend{}});
  if (layer == nullptr) return build_missing_layer(builder, place);

  const std::string owner =
      place.implementation == kNone
          ? kNoImplementation
          : builder.definition.implementations[place.implementation].name.text;
  list_branch(
      builder, place.branch,
      {BranchKind::Case, fmt::format("{}: {}", layer->name.text, owner), layer->name.source});
  if (std::max(layer->blend.in, layer->blend.out) >= 0 && !builder.graph.implementations.empty()) {
    builder.note_inertial_request(place.inertializer);
  }
  place.in_copy = !builder.referenced.insert(&layer->node).second;
  switch_module(builder, place.implementation);
  return build_node(builder, layer->node, place);
}

void check_input_poses(Builder& builder, const Builder::InputPoses& poses) {
  for (Index i = 0; i < count(poses.caches); ++i) {
    if (std::find(poses.reads.begin(), poses.reads.end(), i) != poses.reads.end()) continue;
    const Text& name = poses.call->poses[i];
    report_ignored(builder, name.source,
                   fmt::format("no implementation of '{}' reads the pose '{}'",
                               poses.call->name.text, name.text),
                   fmt::format("Read it with `input_pose: {}`, or remove it.", name.text));
  }
}

}  // namespace

void switch_module(Builder& builder, Index implementation) {
  builder.compiler.enter_module(implementation);
  builder.deferred.emplace_back(
      [&builder, implementation] { builder.compiler.enter_module(implementation); });
}

void declare_implementations(Builder& builder) {
  const GraphDef& definition = builder.definition;
  Graph& graph = builder.graph;
  std::vector<std::string> names;
  for (const ImplementationDef& implementation : definition.implementations) {
    if (implementation.name.text == kNoImplementation) {
      throw InputError(implementation.name.source, "an implementation cannot be named 'none'",
                       "Rename it: linking `none` brings the graph's own layers back.");
    }
    names.push_back(implementation.name.text);
    graph.implementations.push_back({symbol_of(implementation.name.text)});
  }
  for (const Text& name : definition.linked) {
    if (name.text == kNoImplementation) continue;
    graph.first_linked.push_back(require_name(names, name.text, "implementation", name.source));
  }
  if (names.empty()) return;
  names.emplace_back(kNoImplementation);
  graph.linked_variable = builder.compiler.add_choice(
      {kLinkedParameter, definition.implementations.front().name.source}, names,
      graph.first_linked.empty() ? names.back() : names[graph.first_linked.back()]);
  for (const ImplementationDef& implementation : definition.implementations) {
    builder.compiler.add_module(implementation.name.text, implementation.logic);
  }
}

void compile_implementations(Builder& builder) {
  GraphScope scope(builder, {});
  for (Index i = kNone; i < count(builder.graph.implementations); ++i) {
    for (const LayerDef& layer : layers_of(builder.definition, i)) {
      if (builder.referenced.contains(&layer.node)) continue;
      report_ignored(builder, layer.name.source,
                     fmt::format("nothing calls the layer '{}'", layer.name.text),
                     fmt::format("Call it with `layer: {}`, or remove it.", layer.name.text));
    }
    if (i == kNone) continue;
    builder.compiler.enter_module(i);
    builder.graph.implementations[i].update =
        builder.compiler.statements(builder.definition.implementations[i].logic.update, scope);
    builder.compiler.enter_module(kNone);
  }
}

void build_layer_call(Builder& builder, const NodeDef& definition, const Place& place, Node& node) {
  const auto& written = std::get<LayerCallDef>(definition.body);
  Graph& graph = builder.graph;
  node.kind = NodeKind::LayerCall;
  node.data = count(graph.layer_calls);
  graph.layer_calls.push_back({called_layer(builder, written.name), place.inertializer});
  builder.input_poses.push_back({&written});
  // The poses are the caller's, so they play on whatever is linked.
  for (const NodeDef& input : definition.inputs) {
    const Index cache = build_cache(builder, input, place, node.data);
    builder.input_poses[node.data].caches.push_back(cache);
  }
  open_reference(builder, "layer " + written.name.text, written.name.source);
  Place inner = place;
  inner.call = node.data;
  for (Index i = kNone; i < count(graph.implementations); ++i) {
    if (i != kNone && find_layer(layers_of(builder.definition, i), written.name.text) == nullptr) {
      continue;
    }
    inner.implementation = i;
    node.inputs.push_back(build_choice(builder, written, inner));
  }
  builder.open_references.pop_back();
  switch_module(builder, place.implementation);
  check_input_poses(builder, builder.input_poses[node.data]);
  builder.deferred.emplace_back(
      [&builder, &written, call = node.data, site = site_of(place), caller = place.implementation] {
        compile_arguments(builder, written, call, site, caller);
      });
}

void build_input_pose(Builder& builder, const NodeDef& definition, const Place& place, Node& node) {
  const Text& name = std::get<InputPoseDef>(definition.body).name;
  node.kind = NodeKind::Rest;
  if (place.call == kNone && builder.checking_unused) return;
  if (place.call == kNone) {
    throw InputError(name.source, "`input_pose` is known only within a layer",
                     "Move this node under `layers`, or read a named node with `cached`.");
  }
  Builder::InputPoses& poses = builder.input_poses[place.call];
  const auto named = [&](const Text& pose) { return pose.text == name.text; };
  const std::vector<Text>& given = poses.call->poses;
  const auto found = std::find_if(given.begin(), given.end(), named);
  if (found == given.end()) {
    throw InputError(name.source,
                     fmt::format("the call of '{}' at {} gives no pose '{}'", poses.call->name.text,
                                 to_string(poses.call->name.source), name.text),
                     fmt::format("Give it there: `inputs: {{{}: NODE}}`.", name.text));
  }
  poses.reads.push_back(static_cast<Index>(found - given.begin()));
  read_cache(builder, poses.caches[poses.reads.back()], place, node);
}

}  // namespace gaitkeeper::sim::graph
