#pragma once

#include "runner/load/yaml/node.h"
#include "sim/graph/definition.h"

namespace gaitkeeper::runner {

/// A graph's `layers`, `implementations` and `linked`. Its switches must have been read.
void read_layers(const yaml::Node& graph, sim::graph::GraphDef& definition);

/// The value under `layer`.
void read_layer_call(const yaml::Node& body, const sim::graph::Switches& switches,
                     sim::graph::NodeDef& node);

}  // namespace gaitkeeper::runner
