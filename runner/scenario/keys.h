#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/model/catalog.h"
#include "sim/model/frame.h"

namespace gaitkeeper::runner {

/// The key that an event came from, if `is_key` holds for its type.
[[nodiscard]] inline const sim::Notify& key_behind(const sim::Catalog& catalog,
                                                   const sim::Event& event) {
  return catalog.clips[event.clip].notifies[event.key];
}

/// " (target Hitbox, args [true])", to follow a key's name. Empty if it has neither.
[[nodiscard]] std::string call_text(const sim::Notify& key);

}  // namespace gaitkeeper::runner
