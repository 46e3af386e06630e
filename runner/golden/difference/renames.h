#pragma once

#include <cstdint>
#include <vector>

#include "runner/golden/difference/evidence.h"

namespace gaitkeeper::runner::golden {

/// Something that only the golden names, and what only the run has in its place.
struct Rename {
  enum class Kind : std::uint8_t { Machine, State, Clip, Notify, Property };
  Kind kind{};
  Name was;
  Name now;
  Name machine;       ///< A state's, by its new name.
  sim::Ticks tick{};  ///< When it first appears.
  bool certain{};     ///< Otherwise the old one may still be there, unused.
};

/// Finds the renames, and gives the expected side the new names. Its episodes are then out of date.
[[nodiscard]] std::vector<Rename> adopt_new_names(Evidence& evidence);

}  // namespace gaitkeeper::runner::golden
