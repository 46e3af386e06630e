#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <tuple>

#include "runner/golden/story/align.h"
#include "runner/golden/story/draft.h"
#include "runner/golden/story/wording.h"

namespace gaitkeeper::runner::golden {
namespace {

using sim::EventType;

bool is_dropped(const LoggedEvent& logged) { return logged.event.type == EventType::NotifyDropped; }

std::string why_dropped(const TraceEvent& event) {
  if (event.reason == sim::DropReason::SyncFollower) return "as its clip follows a sync leader";
  if (event.reason != sim::DropReason::BelowThreshold) return "as the step passes over it";
  const NumberPair numbers(event.weight, event.threshold);
  return fmt::format("weight {} < {}", numbers.now, numbers.was);
}

const char* verb_of(EventType type) {
  if (type == EventType::NotifyBegin) return "begins";
  if (type == EventType::NotifyEnd) return "ends";
  return type == EventType::NotifyDropped ? "is dropped" : "fires";
}

class EventTeller {
 public:
  explicit EventTeller(Draft& draft) : draft_(draft) {
    const bool shifted = std::any_of(draft.first_shifts.begin(), draft.first_shifts.end(),
                                     [](const auto& entry) { return entry.first != 0; });
    for (const Episode& episode : draft.evidence().episodes) {
      if (episode.key.quantity == Quantity::Time && (!shifted || episode.drift.changes > 0)) {
        off_time_[episode.key.name.text()].add(episode.first, episode.last);
      }
    }
  }

  void tell() {
    const ShiftHint hint = [&](sim::Ticks tick) {
      const auto next = draft_.shifts.upper_bound(tick);
      return next == draft_.shifts.begin() ? 0 : std::prev(next)->second;
    };
    const Evidence& evidence = draft_.evidence();
    const auto of_machine = [](EventType type) {
      return type != EventType::Transition && !sim::is_notify(type);
    };
    for (const EventPair& pair : align_events(evidence, of_machine, hint)) tell_machine_event(pair);
    const std::vector<EventPair> notifies = align_events(evidence, sim::is_notify, hint);
    for (const EventPair& pair : notifies) {
      if (has_new_fate(pair)) fates_[fate_key(pair, is_dropped(*pair.actual))] = &pair;
    }
    for (const EventPair& pair : notifies) {
      if (has_new_fate(pair) && tell_handover(pair)) continue;
      if (!pair.is_matched()) {
        tell_unmatched_notify(pair);
      } else if (!pair.expected->event.same_as(pair.actual->event)) {
        tell_fate(pair);
      } else if (pair.shift() != 0) {
        tell_moved_notify(pair);
      }
    }
  }

 private:
  /// The notify, its tick, and whether it is dropped now.
  using FateKey = std::tuple<std::string_view, sim::Ticks, bool>;

  static bool has_new_fate(const EventPair& pair) {
    return pair.is_matched() && is_dropped(*pair.expected) != is_dropped(*pair.actual);
  }
  static FateKey fate_key(const EventPair& pair, bool dropped) {
    return {pair.actual->event.name.text(), pair.actual->tick, dropped};
  }

  /// When one clip drops a notify in the tick in which another now fires it, it is still heard.
  bool tell_handover(const EventPair& pair) {
    const bool dropped = is_dropped(*pair.actual);
    const auto other = fates_.find(fate_key(pair, !dropped));
    if (other == fates_.end() || fates_.at(fate_key(pair, dropped)) != &pair) return false;
    if (dropped) return true;
    const std::string name = ticked(pair.actual->event.name.text());
    tell_change(pair, name + " comes from another clip",
                fmt::format("{} at {} now comes from {}, not {}", name,
                            draft_.time(pair.actual->tick), ticked(pair.actual->event.owner.text()),
                            ticked(other->second->actual->event.owner.text())));
    return true;
  }

  /// Within a tick, since a clip that starts later may cross its notify in another part of one.
  [[nodiscard]] bool moves_with_a_transition(const EventPair& pair) const {
    for (sim::Ticks shift = pair.shift() - 1; shift <= pair.shift() + 1; ++shift) {
      const auto first = draft_.first_shifts.find(shift);
      if (shift != 0 && first != draft_.first_shifts.end() && first->second <= pair.first_tick()) {
        return true;
      }
    }
    return false;
  }

  void tell_change(const EventPair& pair, const std::string& summary, const std::string& text) {
    const sim::Ticks tick = pair.first_tick();
    const Stage stage =
        sim::is_notify(pair.either().event.type) ? Stage::Notify : Stage::Transition;
    draft_.tell_event(stage, tick, draft_.retimed.has(tick), summary, text);
  }

  void tell_move(const EventPair& pair, const std::string& clause) {
    tell_change(pair, fmt::format("{} {}", clause, pair.shift() > 0 ? "later" : "earlier"),
                fmt::format("{} {} ({} → {})", clause, shift_text(pair.shift()),
                            draft_.time(pair.expected->tick), draft_.time(pair.actual->tick)));
  }

  void tell_machine_event(const EventPair& pair) {
    if (pair.is_matched() && pair.shift() == 0) return;
    const TraceEvent& event = pair.either().event;
    const bool blocked = event.type == EventType::TransitionBlocked;
    const bool follows = draft_.disturbed.has(pair.first_tick());
    if ((follows && !blocked) ||
        (pair.is_matched() && (follows || moves_with_a_transition(pair)))) {
      draft_.follow(blocked ? "blocked transitions" : "state events");
      return;
    }
    const std::string edge = draft_.edge(event) + draft_.place(event.owner);
    const std::string subject = blocked ? edge : fmt::format("{} of {}", name_of(event.type), edge);
    if (pair.is_matched()) {
      tell_move(pair, subject + (blocked ? " is blocked" : " fires"));
      return;
    }
    const char* when = pair.actual != nullptr ? "now" : "no longer";
    const std::string summary = blocked ? fmt::format("{} is {} blocked", subject, when)
                                        : fmt::format("{} {} fires", subject, when);
    tell_change(pair, summary, fmt::format("{} at {}", summary, draft_.time(pair.first_tick())));
  }

  void tell_unmatched_notify(const EventPair& pair) {
    const LoggedEvent& logged = pair.either();
    const TraceEvent& event = logged.event;
    const std::string subject =
        fmt::format("{} in {}", ticked(event.name.text()), ticked(event.owner.text()));
    const std::string at = draft_.time(logged.tick);
    if (!is_dropped(logged)) {
      const std::string summary = fmt::format(
          "{} {} {}", subject, pair.actual != nullptr ? "now" : "no longer", verb_of(event.type));
      tell_change(pair, summary, fmt::format("{} at {}", summary, at));
    } else if (draft_.retimed.has(logged.tick)) {
      // It fires on neither side, so nobody hears the difference.
      draft_.follow("dropped notifies");
    } else if (pair.actual != nullptr) {
      tell_change(
          pair, subject + " is now reached and dropped",
          fmt::format("{} is now reached at {} and dropped, {}", subject, at, why_dropped(event)));
    } else {
      tell_change(pair, subject + ", which was dropped, is no longer reached",
                  fmt::format("{}, which was dropped at {}, is no longer reached", subject, at));
    }
  }

  void tell_fate(const EventPair& pair) {
    const TraceEvent& now = pair.actual->event;
    const TraceEvent& was = pair.expected->event;
    const std::string name = ticked(now.name.text());
    const std::string subject = fmt::format("{} at {}", name, draft_.time(pair.actual->tick));
    if (is_dropped(*pair.actual) && is_dropped(*pair.expected)) {
      tell_change(pair, name + " is dropped for another reason",
                  fmt::format("{} is dropped for another reason, {}", subject, why_dropped(now)));
    } else if (is_dropped(*pair.actual)) {
      tell_change(pair, name + " is now dropped",
                  fmt::format("{} is now dropped, {}", subject, why_dropped(now)));
    } else if (is_dropped(*pair.expected)) {
      tell_change(pair, name + " is no longer dropped",
                  fmt::format("{} now {}; it was dropped, {}", subject, verb_of(now.type),
                              why_dropped(was)));
    } else {
      const char* kind = now.type == EventType::Notify ? "an instant" : "a notify state";
      tell_change(pair, fmt::format("{} is now {}", name, kind),
                  fmt::format("{} is now {}", subject, kind));
    }
  }

  void tell_moved_notify(const EventPair& pair) {
    const TraceEvent& event = pair.actual->event;
    const TickRanges& off_time = off_time_[event.owner.text()];
    const bool cut_short =
        event.type == EventType::NotifyEnd && draft_.disturbed.has(pair.first_tick());
    if (cut_short || moves_with_a_transition(pair) || off_time.has(pair.expected->tick) ||
        off_time.has(pair.actual->tick)) {
      draft_.follow("notify times");
      return;
    }
    tell_move(pair, fmt::format("{} in {} {}", ticked(event.name.text()),
                                ticked(event.owner.text()), verb_of(event.type)));
  }

  Draft& draft_;
  std::map<FateKey, const EventPair*> fates_;
  /// By clip, the ticks at which its time is off by more than a late start would explain.
  std::map<std::string_view, TickRanges> off_time_;
};

}  // namespace

void tell_other_events(Draft& draft) { EventTeller(draft).tell(); }

}  // namespace gaitkeeper::runner::golden
