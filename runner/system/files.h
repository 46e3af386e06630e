#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "sim/base/diagnostic.h"

namespace gaitkeeper::runner {

/// A whole regular file. Errors point at `named_at`, or at the file itself if that is empty.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t max_bytes,
                                    const sim::Source& named_at = {});

/// A path as messages show it: relative to the working directory if it is below it.
[[nodiscard]] std::string display_path(const std::filesystem::path& path);

}  // namespace gaitkeeper::runner
