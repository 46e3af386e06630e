#pragma once

#include <cstdint>
#include <filesystem>

namespace gaitkeeper::runner {

class Coverage;
class Loader;
struct SuiteResult;

/// Writes the report as one self-contained file. It plays the scenarios again, on `jobs` threads
/// (0 is one for each core), and one that cannot be played is still listed. `coverage` may be null.
void write_html(const std::filesystem::path& path, const SuiteResult& result, Loader& loader,
                const Coverage* coverage, std::int64_t jobs);

}  // namespace gaitkeeper::runner
