#pragma once

#include <string_view>

namespace gaitkeeper::runner {

/// A file that the build compiled in, by its path in the repository: "runner/embedded/x.css".
[[nodiscard]] std::string_view embedded_file(std::string_view path);

}  // namespace gaitkeeper::runner
