#pragma once

#include <compare>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/golden/difference/comparison.h"
#include "sim/godot/model.h"

namespace gaitkeeper::runner::verify {

/// As much of one step as the engine shows.
struct Observation {
  /// A clip that several nodes play has their total weight, and their mean time by weight.
  struct Clip {
    double weight{};
    double time{};
  };
  using Clips = std::map<std::string, Clip>;
  using Properties = std::map<std::string, sim::PropertyValue>;
  struct Key {
    sim::EventType type{};
    std::string clip;
    std::string name;
    std::string target;
    std::string args;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implied 0 for a pointer.
    auto operator<=>(const Key&) const = default;
  };

  std::map<std::string, std::string> states;  ///< Of the machines that are playing.
  std::optional<Clips> clips;                 ///< Absent if they cannot be measured.
  std::vector<Key> keys;                      ///< In any order.
  /// Those that have been written, each with its text. One whose blending is not simulated is
  /// unset.
  Properties properties;
};

[[nodiscard]] Observation observe(const sim::Frame& frame,
                                  const sim::godot::Definition& definition);

/// Compares the engine with the simulator as a run is compared with its golden, so that changes
/// read "IN GODOT, was SIMULATED".
class EngineComparison {
 public:
  EngineComparison(double rate, const ToleranceSettings& tolerance);

  void add(sim::Ticks tick, Observation simulated, Observation engine);
  [[nodiscard]] golden::Difference finish() { return comparison_.finish(); }

 private:
  golden::Comparison comparison_;
  sim::Symbols no_symbols_;
  golden::ValueRecorder values_{no_symbols_};
  std::map<std::string, std::string> simulated_states_;
  std::map<std::string, std::string> engine_states_;
};

}  // namespace gaitkeeper::runner::verify
