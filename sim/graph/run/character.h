#pragma once

#include <memory>

#include "sim/graph/graph.h"
#include "sim/model/model.h"

namespace gaitkeeper::sim::graph {

[[nodiscard]] std::unique_ptr<Character> spawn_character(const Graph& graph, const Spawn& spawn);

}  // namespace gaitkeeper::sim::graph
