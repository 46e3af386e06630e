#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace gaitkeeper::runner {

/// Calls `work(i)` for each `i` below `count`, starting them in order, on up to `jobs` threads; 0
/// is one for each core. Results kept by `i` are the same for any `jobs`. After an exception no
/// more work starts, and the one with the lowest `i` is thrown.
void parallel_for(std::size_t count, std::int64_t jobs,
                  const std::function<void(std::size_t)>& work);

}  // namespace gaitkeeper::runner
