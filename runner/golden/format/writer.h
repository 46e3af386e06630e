#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include "runner/golden/trace/frame.h"

namespace gaitkeeper::runner::golden {

/// Writes a golden as its frames go by, in bounded memory.
class TraceWriter {
 public:
  using Sink = std::function<void(std::string_view text)>;

  TraceWriter(const TraceHeader& header, Sink sink);
  ~TraceWriter();
  TraceWriter(const TraceWriter&) = delete;
  TraceWriter& operator=(const TraceWriter&) = delete;

  /// Ticks must rise; a gap is a hitch. The frame must hold only the header's channels.
  void add(const TraceFrame& frame);
  /// Writes the rest and the end marker. Returns the digest of the frames.
  std::uint64_t finish();

 private:
  class Encoder;
  std::unique_ptr<Encoder> encoder_;
};

}  // namespace gaitkeeper::runner::golden
