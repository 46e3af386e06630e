#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "runner/golden/trace/frame.h"
#include "sim/base/diagnostic.h"

namespace gaitkeeper::runner::golden {

/// A golden that is truncated, conflicted or corrupt. Approving again replaces it.
class DamagedGolden : public sim::InputError {
 public:
  using InputError::InputError;
};

/// What a golden's last line says.
struct TraceEnd {
  sim::Ticks ticks{};
  std::uint64_t digest{};
};

/// Reconstructs a golden's frames one at a time, in bounded memory. Any call may throw
/// `DamagedGolden`. A file that cannot be read, or is of a newer format, is a plain `InputError`.
class TraceReader {
 public:
  explicit TraceReader(const std::filesystem::path& path);
  /// `file` is the name that errors carry.
  TraceReader(std::string text, std::string file);
  ~TraceReader();
  TraceReader(const TraceReader&) = delete;
  TraceReader& operator=(const TraceReader&) = delete;

  [[nodiscard]] const TraceHeader& header() const;
  /// Valid until the next call; null after the last frame.
  const TraceFrame* next();
  /// Checks the lines that are left, without making frames of them.
  TraceEnd finish();

 private:
  class Decoder;
  std::unique_ptr<Decoder> decoder_;
};

}  // namespace gaitkeeper::runner::golden
