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

/// `notify`, `audio` and `animation`, as expectations and expressions spell them.
[[nodiscard]] const std::vector<std::string>& key_kind_names();

/// Which keys an expectation means. What it leaves out may be anything.
struct KeyPattern {
  sim::KeyKind kind{};
  sim::Index name{sim::kNone};
  sim::Index clip{sim::kNone};
  std::optional<std::string> target;
  /// All of a notify's. The first few of another key's, whose last ones are rarely of interest.
  std::optional<std::vector<sim::Datum>> args;
};

/// Each throws an `InputError` with a suggestion if no key of that kind has it.
[[nodiscard]] sim::Index require_key_name(const sim::Catalog& catalog, sim::KeyKind kind,
                                          const std::string& name, const sim::Source& source);
[[nodiscard]] std::string require_target(const sim::Catalog& catalog, const std::string& target,
                                         const sim::Source& source);

/// The keys that match a pattern, found once so that a tick compares only indices.
class KeySet {
 public:
  KeySet() = default;
  KeySet(const sim::Catalog& catalog, const KeyPattern& pattern);

  [[nodiscard]] bool empty() const { return keys_.empty(); }
  [[nodiscard]] bool contains(const sim::Event& event) const;

 private:
  std::vector<std::pair<sim::Index, sim::Index>> keys_;  ///< Clip and key, ascending.
};

/// Whether a key fires in this event. A notify state fires when it begins.
[[nodiscard]] constexpr bool is_firing(sim::EventType type) {
  return sim::is_key(type) && type != sim::EventType::NotifyEnd &&
         type != sim::EventType::NotifyDropped;
}

}  // namespace gaitkeeper::runner
