#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/base/index.h"

namespace gaitkeeper::sim {

/// The candidate that `name` is most likely a slip for, if any is close.
[[nodiscard]] std::optional<std::string> nearest_name(std::string_view name,
                                                      const std::vector<std::string>& candidates);

/// "Did you mean 'x'?", or else the names to choose from.
[[nodiscard]] std::string suggestion(std::string_view name,
                                     const std::vector<std::string>& candidates);

/// Throws "unknown KIND 'name'" with a suggestion.
[[noreturn]] void throw_unknown(const Source& source, std::string_view kind, std::string_view name,
                                const std::vector<std::string>& candidates);

template <typename Range>
[[nodiscard]] std::vector<std::string> names_of(const Range& range) {
  std::vector<std::string> names;
  names.reserve(range.size());
  for (const auto& item : range) {
    if constexpr (requires { item.name; }) {
      names.emplace_back(item.name);
    } else {
      names.emplace_back(item);
    }
  }
  return names;
}

/// `index_of`, but a miss is an error that suggests the nearest name.
template <typename Range>
Index require_name(const Range& range, std::string_view name, std::string_view kind,
                   const Source& source) {
  const Index index = index_of(range, name);
  if (index == kNone) throw_unknown(source, kind, name, names_of(range));
  return index;
}

}  // namespace gaitkeeper::sim
