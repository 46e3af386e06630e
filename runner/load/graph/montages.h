#pragma once

#include "runner/load/yaml/node.h"
#include "sim/graph/definition.h"

namespace gaitkeeper::runner {

inline constexpr const char* kDefaultSlot = "DefaultSlot";

/// Reads a graph file's `montages`, after its clips and switches.
void read_montages(const yaml::Node& graph, sim::graph::GraphDef& definition);

}  // namespace gaitkeeper::runner
