#pragma once

#include <string>
#include <vector>

#include "runner/load/yaml/node.h"
#include "sim/graph/definition.h"

namespace gaitkeeper::runner {

/// `own_keys` belong to the place where the node stands, such as a point's `at`.
[[nodiscard]] sim::graph::NodeDef read_node(const yaml::Node& node,
                                            const sim::graph::Switches& switches,
                                            const std::vector<std::string>& own_keys = {});

/// Those under `nodes`, in a graph or an implementation.
[[nodiscard]] std::vector<sim::graph::NamedNode> read_named_nodes(
    const yaml::Node& owner, const sim::graph::Switches& switches);

/// The map under `machine`.
void read_machine(const yaml::Node& body, const sim::graph::Switches& switches,
                  sim::graph::NodeDef& node);

}  // namespace gaitkeeper::runner
