#pragma once

#include "runner/load/yaml/node.h"
#include "runner/scenario/scenario.h"

namespace gaitkeeper::runner {

/// Of a start, a yaw, a ramp or noise: far beyond real use, and too small to overflow.
inline constexpr double kLargestInput = 1e12;

[[nodiscard]] double read_yaw(const yaml::Node& node);

inline constexpr sim::Ticks kMaxTicks = 100'000'000;

/// The tick that a time names, which is also the whole ticks that cover it as a length.
[[nodiscard]] sim::Ticks read_ticks(const yaml::Node& node, double rate);

[[nodiscard]] sim::Value read_stick(const yaml::Node& node);

/// These need the scenario's model, rate, length and start.
void read_timeline(Scenario& scenario, const yaml::Node* timeline);
void read_expectations(Scenario& scenario, const yaml::Node& expect, bool sweeps_rates);

/// Refuses a tick at or past `end`, unless only a variant's rate has put it there; then it notes
/// the entry as out of reach, and returns false.
[[nodiscard]] bool check_reach(Scenario& scenario, const yaml::Node& time, sim::Ticks tick,
                               sim::Ticks end);

/// Completes a scenario that has its file, model, document, folder settings and variant.
void read_sections(Scenario& scenario);

}  // namespace gaitkeeper::runner
