#pragma once

#include <memory>

#include "runner/load/yaml/node.h"
#include "sim/model/model.h"

namespace gaitkeeper::runner {

/// Compiles a parsed native graph file. Paths in it are relative to the file of its positions.
[[nodiscard]] std::shared_ptr<const sim::Model> load_native_graph(yaml::Node document);

}  // namespace gaitkeeper::runner
