#pragma once

#include <filesystem>
#include <string>

#include "runner/scenario/loader.h"

namespace gaitkeeper::runner {

/// The text of a scenario, to be saved at `path`, that tries a graph's inputs one after another.
/// It has been played: an input that the graph cannot take is left out. Throws for a bad graph.
[[nodiscard]] std::string starter_scenario(Loader& loader, const std::filesystem::path& path,
                                           const std::filesystem::path& graph,
                                           const std::string& tree);

}  // namespace gaitkeeper::runner
