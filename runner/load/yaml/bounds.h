#pragma once

#include <cstddef>

namespace gaitkeeper::runner::yaml {

inline constexpr std::size_t kMaxFileBytes = std::size_t{16} << 20U;
/// Below the 500 at which yaml-cpp gives up without saying why.
inline constexpr int kMaxNesting = 400;
inline constexpr std::size_t kMaxValues = 1'500'000;
/// What anchors and aliases may copy.
inline constexpr std::size_t kMaxCopiedValues = 500'000;
/// Of all strings, each value's file name included.
inline constexpr std::size_t kMaxExpandedBytes = std::size_t{384} << 20U;

}  // namespace gaitkeeper::runner::yaml
