#pragma once

#include <memory>

#include "sim/graph/graph.h"

namespace gaitkeeper::sim::graph {

/// On the heap, since its rig points at its catalog.
[[nodiscard]] std::unique_ptr<Graph> compile(GraphDef definition);

}  // namespace gaitkeeper::sim::graph
