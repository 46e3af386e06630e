#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runner/scenario/scenario.h"

namespace gaitkeeper::runner::bench {

/// The ticks that ended at one interruption depth.
struct DepthRow {
  int depth{};
  sim::Ticks ticks{};
  double active_clips{};  ///< The mean.
  int max_active_clips{};
  double ns_per_tick{};
};

/// The highest that a count rose, and when it first did.
struct Peak {
  int value{};
  double time{};
};

/// Consecutive ticks at one depth, which are timed as a whole.
struct Stretch {
  std::int32_t depth{};
  std::int32_t ticks{};
};

/// Everything about a run that does not depend on a clock.
struct Workload {
  std::vector<Stretch> stretches;
  std::vector<DepthRow> rows;  ///< Only depths that occur, in order, and without their times.
  Peak depth;
  Peak active_clips;
};

struct Measurement {
  std::vector<DepthRow> rows;
  sim::Ticks ticks{};
  double ns_per_tick{};
  /// The slope of a line through the rows, weighted by their ticks. It needs two rows.
  std::optional<double> ns_per_level;
  Peak depth;
  Peak active_clips;
  int passes{};
  bool poses{};
};

[[nodiscard]] bool has_bone_tracks(const sim::Catalog& catalog);

[[nodiscard]] Workload survey(const Scenario& scenario, bool poses);

/// Each pass has the nanoseconds of each stretch. A stretch costs its median over the passes, less
/// `clock_ns` for reading the clock, so that a pass which was preempted there does not count.
[[nodiscard]] Measurement summarise(const Workload& workload,
                                    std::span<const std::vector<float>> passes, double clock_ns);

/// Plays the scenario once to survey it, and then several times against the clock.
[[nodiscard]] Measurement measure(const Scenario& scenario, bool poses);

}  // namespace gaitkeeper::runner::bench
