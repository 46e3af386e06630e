#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "runner/report/html/series.h"
#include "runner/report/trace/wording.h"
#include "runner/scenario/playback.h"

namespace gaitkeeper::runner::html {

/// What the scenario fed the character.
class InputLog {
 public:
  explicit InputLog(const Scenario& scenario);

  /// Call it after every step. Until `shown`, it only keeps up with the values.
  void add(const Playback& playback, bool shown);
  /// The keys `inputs` and `entries`.
  void write(JsonWriter& json) const;

 private:
  const Scenario* scenario_;
  InputCursor cursor_;
  std::vector<sim::Value> values_;                            ///< For each channel of the timeline.
  std::map<std::pair<sim::Index, int>, ValueSeries> series_;  ///< By channel and axis.
  std::vector<std::pair<sim::Ticks, const Input*>> entries_;
};

/// Why machines took or held back transitions.
class ReasonLog {
 public:
  /// `every_exit` also keeps the exits whose rules were false.
  ReasonLog(const Scenario& scenario, bool every_exit)
      : scenario_(&scenario), every_exit_(every_exit) {}

  [[nodiscard]] static bool needs_reason(const sim::Event& event) {
    return event.type == sim::EventType::Transition ||
           event.type == sim::EventType::TransitionBlocked;
  }
  /// Keeps the machines that took or held back a transition, or else `every_machine` in full.
  void add(const sim::Frame& frame, const sim::Explanation& explanation, bool every_machine);
  /// The keys `reasons` and `edges`.
  void write(JsonWriter& json) const;

 private:
  const Scenario* scenario_;
  bool every_exit_;
  std::vector<std::pair<sim::Ticks, sim::MachineExplanation>> reasons_;
};

}  // namespace gaitkeeper::runner::html
