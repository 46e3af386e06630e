#pragma once

#include "runner/load/yaml/node.h"
#include "sim/graph/definition.h"

namespace gaitkeeper::runner {

/// The map under `random`.
void read_random_player(const yaml::Node& body, const sim::graph::Switches& switches,
                        sim::graph::NodeDef& node);

}  // namespace gaitkeeper::runner
