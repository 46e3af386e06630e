#pragma once

#include <cstdint>
#include <string_view>

namespace gaitkeeper::sim {

/// A position in one of a definition's arrays. State holds these, never pointers.
using Index = std::int32_t;
inline constexpr Index kNone = -1;

template <typename Range>
[[nodiscard]] constexpr Index count(const Range& range) {
  return static_cast<Index>(range.size());
}

/// The first element whose `name` matches, or that is itself that name. For load time only.
template <typename Range>
[[nodiscard]] Index index_of(const Range& range, std::string_view name) {
  for (Index i = 0; i < count(range); ++i) {
    if constexpr (requires { range[i].name; }) {
      if (range[i].name == name) return i;
    } else {
      if (range[i] == name) return i;
    }
  }
  return kNone;
}

}  // namespace gaitkeeper::sim
