#pragma once

#include <memory>

#include "sim/graph/definition.h"
#include "sim/model/model.h"

namespace gaitkeeper::sim::graph {

/// Validates and compiles a native graph. Throws `InputError`.
[[nodiscard]] std::shared_ptr<const Model> make_model(GraphDef definition);

}  // namespace gaitkeeper::sim::graph
