#pragma once

#include <vector>

#include "runner/load/godot/tree/builder.h"

namespace gaitkeeper::runner::godot {

/// Fills the catalog's players, branches and filters. `filter_tracks` has the tracks of each of the
/// tree's filters.
void outline_tree(const compiled::Tree& tree, const std::vector<compiled::NodeOrigin>& origins,
                  const std::vector<std::vector<sim::TrackShare>>& filter_tracks,
                  sim::Catalog& catalog);

}  // namespace gaitkeeper::runner::godot
