#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/base/suggest.h"
#include "sim/graph/compile/builder.h"

// The nodes that stand for a named one: `use`, `copy` and `cached`.
namespace gaitkeeper::sim::graph {
namespace {

struct FoundNode {
  const NodeDef* node{};
  Index owner{kNone};  ///< The implementation that declares it.
};

/// An implementation's nodes hide the graph's.
FoundNode find_named(const GraphDef& definition, const Text& name, Index implementation) {
  const auto nodes_of = [&](Index owner) -> const std::vector<NamedNode>& {
    return owner == kNone ? definition.nodes : definition.implementations[owner].nodes;
  };
  for (const Index owner : {implementation, kNone}) {
    for (const NamedNode& named : nodes_of(owner)) {
      if (named.name.text == name.text) return {&named.node, owner};
    }
  }
  std::vector<std::string> names;
  for (const Index owner : std::set{implementation, kNone}) {
    for (const NamedNode& named : nodes_of(owner)) names.push_back(named.name.text);
  }
  throw_unknown(name.source, "node", name.text, names);
}

void open_named(Builder& builder, const FoundNode& found, const Text& name) {
  const std::string owner =
      found.owner == kNone ? "" : builder.definition.implementations[found.owner].name.text + '.';
  open_reference(builder, owner + name.text, name.source);
}

[[noreturn]] void fail_sharing(const Builder::Shared& shared, const Text& name,
                               std::string_view conflict) {
  throw InputError(name.source,
                   fmt::format("'{}' is also used at {}, which would give it {}", name.text,
                               to_string(shared.first_use), conflict),
                   fmt::format("Write `copy: {0}` for an instance of its own, or `cached: {0}` in "
                               "both places for one clock.",
                               name.text));
}

std::size_t input_poses_read(const Builder& builder, const Place& place) {
  return place.call == kNone ? 0 : builder.input_poses[place.call].reads.size();
}

}  // namespace

void open_reference(Builder& builder, const std::string& name, const Source& source) {
  std::vector<std::string>& open = builder.open_references;
  if (const Index first = index_of(open, name); first != kNone) {
    std::string path;
    for (Index i = first; i < count(open); ++i) path += open[i] + " -> ";
    throw InputError(source, fmt::format("the nodes form a cycle: {}{}", path, name),
                     "A node cannot be its own input. Remove one of these references.");
  }
  open.push_back(name);
}

void build_reference(Builder& builder, const NodeDef& definition, const Place& place, Node& node) {
  const auto& [name, copy] = std::get<ReferenceDef>(definition.body);
  const FoundNode found = find_named(builder.definition, name, place.implementation);
  open_named(builder, found, name);
  node.kind = NodeKind::Pass;
  const auto existing = builder.shared.find({place.implementation, name.text});
  if (!copy && existing != builder.shared.end()) {
    const Builder::Shared& shared = existing->second;
    if (shared.place.branch != place.branch) fail_sharing(shared, name, "other resets");
    if (shared.place.clock != place.clock) fail_sharing(shared, name, "another clock");
    builder.graph.nodes[shared.node].shared = true;
    node.inputs = {shared.node};
  } else {
    Place inner = place;
    inner.in_copy |= !builder.referenced.insert(found.node).second || copy;
    node.inputs = {build_node(builder, *found.node, inner)};
    if (!copy)
      builder.shared[{place.implementation, name.text}] = {node.inputs[0], inner, name.source};
  }
  builder.open_references.pop_back();
}

void build_cached(Builder& builder, const NodeDef& definition, const Place& place, Node& node) {
  const Text& name = std::get<CachedDef>(definition.body).name;
  const FoundNode found = find_named(builder.definition, name, place.implementation);
  open_named(builder, found, name);
  const std::pair key(found.owner, name.text);
  if (!builder.shared.contains(key)) {
    // It is in no state, so that no reader resets it.
    const Place apart{.switches = &builder.definition.switches,
                      .clock = kNone,
                      .depth = place.depth,
                      .in_copy = !builder.referenced.insert(found.node).second,
                      .implementation = found.owner,
                      .call = place.call};
    const std::size_t reads = input_poses_read(builder, place);
    switch_module(builder, found.owner);
    const Index cache = build_cache(builder, *found.node, apart, kNone);
    switch_module(builder, place.implementation);
    builder.shared[key] = {cache, apart, name.source, input_poses_read(builder, place) != reads};
  }
  const Builder::Shared& shared = builder.shared[key];
  if (builder.graph.nodes[shared.node].kind != NodeKind::Cache) {
    fail_sharing(shared, name, "another clock");
  }
  if (shared.reads_input_pose && shared.place.call != place.call) {
    throw InputError(name.source,
                     fmt::format("'{}' reads the input pose of another layer call, at {}",
                                 name.text, to_string(shared.first_use)),
                     "Give each layer a cached node of its own, or cache the pose in the caller.");
  }
  read_cache(builder, shared.node, place, node);
  builder.open_references.pop_back();
}

Index build_cache(Builder& builder, const NodeDef& source, Place place, Index call) {
  Graph& graph = builder.graph;
  place.clock = builder.clock_count++;
  place.inertializer = graph.inertializer_count++;
  const Index input = build_node(builder, source, place);
  graph.nodes.push_back(
      {.kind = NodeKind::Cache, .data = count(graph.caches), .inputs = {input}, .shared = true});
  graph.caches.push_back({place.inertializer, call});
  return count(graph.nodes) - 1;
}

void read_cache(Builder& builder, Index cache, const Place& place, Node& node) {
  Graph& graph = builder.graph;
  node.kind = NodeKind::CacheReader;
  node.data = count(graph.cache_readers);
  node.inputs = {cache};
  graph.cache_readers.push_back({graph.nodes[cache].data, place.branch, place.inertializer});
}

void trace_inertial_requests(Builder& builder) {
  Graph& graph = builder.graph;
  // A reader inside a cache comes before every reader of that cache.
  for (const CacheReader& reader : graph.cache_readers) {
    if (builder.inertial_requests.contains(graph.caches[reader.cache].inertializer)) {
      builder.note_inertial_request(reader.inertializer);
    }
  }
  graph.root_inertializes |= builder.inertial_requests.contains(kRootInertializer);
}

}  // namespace gaitkeeper::sim::graph
