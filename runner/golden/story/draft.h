#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/golden/difference/difference.h"
#include "runner/golden/difference/evidence.h"

namespace gaitkeeper::runner::golden {

/// A set of ticks, as ranges with both ends included. Ranges that touch are one.
class TickRanges {
 public:
  void add(sim::Ticks first, sim::Ticks last);
  /// Where the range that holds the tick starts.
  [[nodiscard]] std::optional<sim::Ticks> start_of(sim::Ticks tick) const;
  [[nodiscard]] bool has(sim::Ticks tick) const { return start_of(tick).has_value(); }
  [[nodiscard]] bool covers(sim::Ticks first, sim::Ticks last) const {
    return has(first) && start_of(first) == start_of(last);
  }

 private:
  std::map<sim::Ticks, sim::Ticks> ranges_;
};

/// Within a tick, what comes earlier here can cause what comes later.
enum class Stage : std::uint8_t { Input, Transition, Blend, Notify, Output };

/// A story being told. Each pass lists what earlier passes do not explain, and marks the ticks that
/// its own changes disturb. What is explained is only named among the followers.
class Draft {
 public:
  explicit Draft(const Evidence& evidence) : evidence_(&evidence) {}

  [[nodiscard]] const Evidence& evidence() const { return *evidence_; }
  [[nodiscard]] std::string time(sim::Ticks tick) const;
  /// " in pivot", or nothing for the outermost machine.
  [[nodiscard]] std::string place(Name machine) const;
  /// "Idle → Run".
  [[nodiscard]] std::string edge(const TraceEvent& event) const;
  /// "the Idle → Run crossfade in pivot".
  [[nodiscard]] std::string crossfade(const TraceEvent& event) const;
  /// Two passes can find this change, and it is told once only if they word it alike.
  [[nodiscard]] std::string another_shape(const TraceEvent& event) const {
    return crossfade(event) + " has another shape";
  }

  /// Only the first change with a summary is kept. Events count their repeats.
  Change& tell_event(Stage stage, sim::Ticks tick, bool consequence, const std::string& summary,
                     const std::string& text);
  void tell(Stage stage, sim::Ticks tick, const std::string& summary, const std::string& text);
  void follow(const std::string& what);
  [[nodiscard]] Difference finish();

  TickRanges disturbed;  ///< States or weights are unlike the golden's.
  TickRanges retimed;    ///< The same, or a clip's time is.
  TickRanges drifting;   ///< A clip that runs at another pace has already left its tolerance.
  /// The shift of the latest transition, by its tick in the golden.
  std::map<sim::Ticks, sim::Ticks> shifts;
  /// Each shift that a transition has had, and when first.
  std::map<sim::Ticks, sim::Ticks> first_shifts;

  void disturb(sim::Ticks first, sim::Ticks last) {
    disturbed.add(first, last);
    retimed.add(first, last);
  }

 private:
  struct Told {
    Change change;
    Stage stage{};
  };
  Told* add(Stage stage, sim::Ticks tick, const std::string& summary, const std::string& text);

  const Evidence* evidence_;
  std::vector<Told> told_;
  std::map<std::string, std::size_t> by_summary_;
  std::vector<std::string> followers_;
};

// The passes, in order.
void tell_transitions(Draft& draft);
void tell_numbers(Draft& draft);
void tell_other_events(Draft& draft);

}  // namespace gaitkeeper::runner::golden
