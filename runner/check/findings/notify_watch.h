#pragma once

#include <map>
#include <vector>

#include "runner/check/findings/log.h"
#include "sim/model/catalog.h"
#include "sim/model/frame.h"

namespace gaitkeeper::runner::findings {

/// `notify-dropped` and `notify-doubled`.
class NotifyWatch {
 public:
  explicit NotifyWatch(const sim::Catalog& catalog);

  /// `step` is the seconds that the frame covers.
  void observe(const sim::Frame& frame, double step, Log& log);
  /// Reports the drops that still wait for another clip to fire in their place.
  void finish(Log& log) const;

 private:
  struct TimedEvent {
    sim::Event event;
    double time{-1};
  };

  /// What makes two notifies the same one: a name, or in Godot a call.
  [[nodiscard]] sim::Index call_of(const sim::Event& event) const;
  void fired(const sim::Frame& frame, const sim::Event& event, double step, Log& log);
  void dropped(const sim::Frame& frame, const sim::Event& event);
  [[nodiscard]] bool is_fading_out(const sim::Frame& frame, sim::Index clip) const;
  [[nodiscard]] bool another_clip_leads(const sim::Frame& frame, const sim::Event& drop) const;
  [[nodiscard]] const sim::Source& source_of(const sim::Event& event) const;
  void report_drop(const TimedEvent& drop, Log& log) const;

  const sim::Catalog* catalog_;
  std::map<sim::Index, TimedEvent> last_fired_;
  std::vector<TimedEvent> drops_;  ///< Oldest first.
};

}  // namespace gaitkeeper::runner::findings
