#pragma once

#include <vector>

#include "runner/check/findings/findings.h"
#include "sim/model/catalog.h"
#include "sim/model/frame.h"

namespace gaitkeeper::runner::findings {

/// `unfed-variable`. It goes by the frames, since setting `velocity` also feeds `velocity.y`.
class UnfedWatch {
 public:
  explicit UnfedWatch(const sim::Catalog& catalog);

  void observe(const sim::Frame& frame);
  [[nodiscard]] bool all_fed() const { return unfed_.empty(); }
  /// Adds one finding for all: a scenario about one part of a large scene leaves many unset.
  void finish(Findings& found) const;

 private:
  const sim::Catalog* catalog_;
  std::vector<sim::Index> unfed_;
};

}  // namespace gaitkeeper::runner::findings
