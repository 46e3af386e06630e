#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "runner/check/verdict/verdict.h"
#include "runner/golden/format/writer.h"
#include "runner/scenario/loader.h"

namespace gaitkeeper::runner {

/// Plays a scenario and hands the text of its golden to `sink`. Returns the run's digest.
std::uint64_t record_golden(const Scenario& scenario, const golden::TraceWriter::Sink& sink);

/// Whether its golden is missing, damaged or different, and nothing else is wrong.
[[nodiscard]] bool is_approvable(const Verdict& verdict);

/// Writes the goldens of approvable verdicts, each atomically and only if its run is still the one
/// that was judged. Returns the error of each, if it had one.
[[nodiscard]] std::vector<std::optional<sim::InputError>> approve(
    const std::vector<const Verdict*>& verdicts, Loader& loader, std::int64_t jobs);

/// Deletes a suite's orphans, and the folders that this empties. Returns the orphans.
std::vector<std::filesystem::path> prune_orphans(const std::filesystem::path& suite);

}  // namespace gaitkeeper::runner
