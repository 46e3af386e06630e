#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

#include "runner/golden/difference/difference.h"
#include "runner/golden/difference/fact_changes.h"
#include "runner/golden/story/replay.h"

namespace gaitkeeper::runner::golden {

/// Within a tick, what comes earlier here can cause what comes later.
enum class Stage : std::uint8_t { Input, Transition, Blend, Notify, Output };

using Episodes = std::vector<const Episode*>;

/// A story being told. Each pass lists what earlier passes do not account for, and marks the ticks
/// that its own changes disturb. A cause accounts for a difference only if it could have changed
/// that very thing by that much; such a difference is only named among the followers.
class Draft {
 public:
  Draft(const Evidence& evidence, const Margins& allowed)
      : margins(allowed),
        facts(compare_facts(evidence, allowed)),
        replay(evidence),
        evidence_(&evidence) {}

  [[nodiscard]] const Evidence& evidence() const { return *evidence_; }
  /// By first tick, and within a tick by name, so that no side's order shows.
  [[nodiscard]] Episodes episodes_of(std::initializer_list<Quantity> quantities) const;
  /// The shift that an event of the golden is likely to have.
  [[nodiscard]] sim::Ticks shift_at(sim::Ticks tick) const;
  /// Whether a transition or blend before the pair has moved as far, to within `slack` ticks.
  [[nodiscard]] bool has_shifted_like(const EventPair& pair, sim::Ticks slack) const;

  [[nodiscard]] std::string time(sim::Ticks tick) const;
  /// " in pivot", or nothing for the outermost machine.
  [[nodiscard]] std::string place(Name machine) const;
  /// "Idle → Run".
  [[nodiscard]] std::string edge(const TraceEvent& event) const;
  /// "the Idle → Run crossfade in pivot", or "the fade-in of Attack".
  [[nodiscard]] std::string blend(const TraceEvent& event,
                                  std::string_view noun = "crossfade") const;
  /// Two passes can find this change, and it is told once only if they word it alike.
  [[nodiscard]] std::string another_shape(const TraceEvent& event) const {
    return blend(event) + " has another shape";
  }
  /// "0.4 at 1.20 s, was 0.5".
  [[nodiscard]] std::string readings(const Episode& episode) const;

  /// Only the first change with a summary is kept, and the others are counted.
  Change& tell_event(Stage stage, sim::Ticks tick, bool consequence, const std::string& summary,
                     const std::string& text);
  /// The same for a stretch of ticks. Stretches that overlap count as one.
  Change& tell(Stage stage, sim::Ticks first, sim::Ticks last, const std::string& summary,
               const std::string& text);
  /// For what is true of the whole run, however often it shows.
  void tell_fact(Stage stage, sim::Ticks tick, const std::string& summary, const std::string& text);
  void follow(const std::string& what);
  [[nodiscard]] Difference finish();

  const Margins& margins;
  const FactChanges facts;
  Replay replay;

  TickRanges disturbed;  ///< States or weights are unlike the golden's.
  TickRanges retimed;    ///< The same, or a clip's time is.
  TickRanges drifting;   ///< A clip that runs at another pace has already left its tolerance.
  TickRanges restyled;   ///< A transition that blends in another way begins.
  TickRanges reblended;  ///< A one-shot or the like fades at another time or in another way.
  TickRanges replaced;   ///< A clip has been told to play on one side only.
  TickRanges reslotted;  ///< A montage plays otherwise, so its slot's input may stop or run.
  TickRanges reposed;    ///< A clip that moves differently plays, or is still blending away.
  /// By machine: the ticks in which its own transitions keep the sides apart.
  std::map<std::string_view, TickRanges> unsettled;
  /// The shift of the latest transition or blend, by its tick in the golden.
  std::map<sim::Ticks, sim::Ticks> shifts;
  /// Each shift that one has had, and when first.
  std::map<sim::Ticks, sim::Ticks> first_shifts;

  void disturb(sim::Ticks first, sim::Ticks last) {
    disturbed.add(first, last);
    retimed.add(first, last);
  }

 private:
  struct Told {
    Change change;
    Stage stage{};
    sim::Ticks last{};
  };
  Told& add(Stage stage, sim::Ticks tick, const std::string& summary, const std::string& text);

  const Evidence* evidence_;
  std::vector<Told> told_;
  std::map<std::string, std::size_t> by_summary_;
  std::vector<std::string> followers_;
};

// The passes, in order.
void tell_facts(Draft& draft);
void find_montage_changes(Draft& draft);
void tell_transitions(Draft& draft);
void tell_montages(Draft& draft);
/// Returns those that only one side has, which the clips' weights may yet tell of.
[[nodiscard]] std::vector<EventPair> tell_blends(Draft& draft);
void tell_machines(Draft& draft);
void tell_montage_endings(Draft& draft);
void tell_clip_weights(Draft& draft);
void tell_lone_blends(Draft& draft, const std::vector<EventPair>& blends);
void tell_clip_times(Draft& draft);
void tell_values(Draft& draft);
void tell_keys(Draft& draft);
void tell_machine_events(Draft& draft);

/// Tells how a transition or another blend has changed, by what both sides record of it. False if
/// it has not, or they do not record that.
bool tell_blend_style(Draft& draft, const EventPair& pair);
/// "now covers `leg`, and no longer `arm`".
[[nodiscard]] std::string tracks_text(const TrackSet& was, const TrackSet& now);

}  // namespace gaitkeeper::runner::golden
