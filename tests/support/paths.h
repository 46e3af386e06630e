#pragma once

#include <filesystem>

namespace gaitkeeper::test {

[[nodiscard]] std::filesystem::path source_dir();
[[nodiscard]] std::filesystem::path program_path();

}  // namespace gaitkeeper::test
