#pragma once

#include <string>

#include "sim/model/catalog.h"

namespace gaitkeeper::runner {

/// Each draws `machine` and those within it, or every machine for `kNone`.
[[nodiscard]] std::string to_mermaid(const sim::Catalog& catalog, sim::Index machine);
[[nodiscard]] std::string to_dot(const sim::Catalog& catalog, sim::Index machine);

}  // namespace gaitkeeper::runner
