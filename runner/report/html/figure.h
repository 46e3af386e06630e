#pragma once

#include <cstddef>
#include <vector>

#include "runner/report/trace/json.h"
#include "sim/model/model.h"

namespace gaitkeeper::runner::html {

/// A stick figure: the main bones in the character's own space, some thirty times a second.
class Figure {
 public:
  /// Takes poses less often if `ticks` of them would need more than `max_bytes`.
  Figure(const sim::Catalog& catalog, double rate, sim::Ticks ticks, std::size_t max_bytes);

  /// False without a skeleton, or if so few poses fit that the figure would mislead.
  [[nodiscard]] bool wanted() const { return !bones_.empty(); }
  void add(sim::Ticks tick, const sim::Pose& pose);
  /// `null` if it has no pose.
  void write(JsonWriter& json) const;

 private:
  const sim::Catalog* catalog_;
  std::vector<sim::Index> bones_;  ///< Parents first.
  sim::Ticks stride_{1};
  sim::Ticks first_{-1};
  sim::Ticks next_{};
  std::vector<sim::Vec3> points_;
};

}  // namespace gaitkeeper::runner::html
