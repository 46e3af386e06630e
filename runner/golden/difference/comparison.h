#pragma once

#include <cstdint>
#include <memory>

#include "runner/golden/difference/difference.h"
#include "runner/golden/difference/evidence.h"
#include "runner/golden/format/reader.h"
#include "runner/golden/trace/frame.h"

namespace gaitkeeper::runner::golden {

/// Compares two traces as their frames go by, in bounded memory. States and events must be the
/// same, and numbers within their tolerance. Changes read "ACTUAL, was EXPECTED".
class Comparison {
 public:
  /// Both sides are exact and hold the same channels.
  Comparison(double rate, const ToleranceSettings& tolerance);
  /// The headers say what each side holds, and how precisely. `graph` is the actual side's, if
  /// there is one; it tells a renamed state from another one.
  Comparison(const TraceHeader& expected, const TraceHeader& actual,
             const ToleranceSettings& tolerance, const sim::Model* graph = nullptr);
  ~Comparison();
  Comparison(const Comparison&) = delete;
  Comparison& operator=(const Comparison&) = delete;

  /// Frames that should be alike, in order.
  void add(const TraceFrame& expected, const TraceFrame& actual);
  /// A frame that the other side skips in a hitch.
  void add_unpaired(Side side, const TraceFrame& frame);
  /// For two traces of the same length.
  [[nodiscard]] Difference finish();
  [[nodiscard]] Difference finish(const TraceEnd& expected, const TraceEnd& actual);

 private:
  class Progress;
  std::unique_ptr<Progress> progress_;
};

/// Compares a run with a golden, which it reads as far as each frame needs.
class GoldenComparison {
 public:
  /// The reader must outlive it. `actual` has precisions of 0 for a run, whose numbers are exact.
  GoldenComparison(TraceReader& golden, const TraceHeader& actual,
                   const ToleranceSettings& tolerance, const sim::Model* graph = nullptr);

  void add(const TraceFrame& actual);
  /// Reads the golden to its end.
  [[nodiscard]] Difference finish(const TraceEnd& actual);

 private:
  TraceReader* golden_;
  Comparison comparison_;
  const TraceFrame* expected_{};
};

/// Compares two goldens.
[[nodiscard]] Difference compare_goldens(TraceReader& old_golden, TraceReader& new_golden,
                                         const ToleranceSettings& tolerance);

}  // namespace gaitkeeper::runner::golden
