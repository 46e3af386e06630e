#include <fmt/core.h>

#include <algorithm>

#include "runner/golden/story/draft.h"
#include "runner/golden/story/wording.h"
#include "runner/system/text.h"

namespace gaitkeeper::runner::golden {
namespace {

/// "enters section `B`".
std::string montage_deed(const TraceEvent& event) {
  const bool interrupted = !event.name.empty();
  if (event.type == sim::EventType::MontageStarted) return "starts";
  if (event.type == sim::EventType::MontageSection) {
    return "enters section " + ticked(event.name.text());
  }
  if (event.type == sim::EventType::MontageBlendingOut) {
    return interrupted ? "gets interrupted" : "blends out by itself";
  }
  return interrupted ? "ends early" : "plays to its end";
}

/// The tick by which both sides are done with a montage that plays at `tick`.
sim::Ticks end_of_montage(const Draft& draft, Name montage, sim::Ticks tick) {
  sim::Ticks last = tick;
  for (const Side side : kSides) {
    const std::vector<LoggedEvent>& events = draft.evidence().of(side).events;
    const auto from =
        std::partition_point(events.begin(), events.end(),
                             [&](const LoggedEvent& logged) { return logged.tick < tick; });
    const auto ended = std::find_if(from, events.end(), [&](const LoggedEvent& logged) {
      return logged.event.type == sim::EventType::MontageEnded && logged.event.owner == montage;
    });
    if (ended != events.end()) last = std::max(last, ended->tick);
  }
  return last;
}

void tell_montage_event(Draft& draft, const EventPair& pair) {
  const TraceEvent& event = pair.either().event;
  const sim::Ticks tick = pair.first_tick();
  const std::string subject = "montage " + ticked(event.owner.text());
  const std::string deed = montage_deed(event);
  std::string summary =
      fmt::format("{} {} {}", subject, pair.actual != nullptr ? "now" : "no longer", deed);
  std::string text = fmt::format("{} at {}", summary, draft.time(tick));
  if (pair.is_matched()) {
    summary = fmt::format("{} {} {}", subject, deed, pair.shift() > 0 ? "later" : "earlier");
    text = fmt::format("{} {} {} ({} → {})", subject, deed, shift_text(pair.shift()),
                       draft.time(pair.expected->tick), draft.time(pair.actual->tick));
  }
  draft.tell_event(Stage::Transition, tick, draft.retimed.has(tick), summary, text);
}

std::vector<EventPair> changed_montage_events(const Draft& draft) {
  const ShiftHint hint = [&](sim::Ticks tick) { return draft.shift_at(tick); };
  std::vector<EventPair> pairs = align_events(draft.evidence(), sim::is_montage, hint);
  std::erase_if(pairs,
                [](const EventPair& pair) { return pair.is_matched() && pair.shift() == 0; });
  return pairs;
}

/// Whether it is a fade that has only moved, which its blend may yet explain.
bool is_moved_ending(const EventPair& pair) {
  const sim::EventType type = pair.either().event.type;
  return pair.is_matched() &&
         (type == sim::EventType::MontageBlendingOut || type == sim::EventType::MontageEnded);
}

}  // namespace

void find_montage_changes(Draft& draft) {
  const ShiftHint unshifted = [](sim::Ticks) { return sim::Ticks{0}; };
  for (const EventPair& pair : align_events(draft.evidence(), sim::is_montage, unshifted)) {
    const sim::Ticks tick = pair.first_tick();
    if (pair.is_matched() && pair.shift() == 0) continue;
    draft.reslotted.add(tick, end_of_montage(draft, pair.either().event.owner, tick));
  }
}

void tell_montages(Draft& draft) {
  for (const EventPair& pair : changed_montage_events(draft)) {
    if (is_moved_ending(pair)) continue;
    const TraceEvent& event = pair.either().event;
    const sim::Ticks tick = pair.first_tick();
    const bool follows =
        pair.is_matched() ? draft.has_shifted_like(pair, 0)
                          : event.type == sim::EventType::MontageEnded && draft.replaced.has(tick);
    if (follows) {
      draft.follow("montage events");
    } else {
      tell_montage_event(draft, pair);
    }
    const sim::Ticks last = end_of_montage(draft, event.owner, tick);
    draft.disturb(tick, last);
    draft.reblended.add(tick, last);
    if (pair.is_matched()) {
      draft.shifts.try_emplace(pair.expected->tick, pair.shift());
      draft.first_shifts.try_emplace(pair.shift(), tick);
    } else {
      draft.replaced.add(tick, last);
    }
  }
}

void tell_montage_endings(Draft& draft) {
  for (const EventPair& pair : changed_montage_events(draft)) {
    if (!is_moved_ending(pair)) continue;
    const sim::Ticks tick = pair.first_tick();
    if (draft.reblended.has(tick) || draft.has_shifted_like(pair, 0)) {
      draft.follow("montage events");
    } else {
      tell_montage_event(draft, pair);
    }
    draft.disturb(tick, end_of_montage(draft, pair.actual->event.owner, tick));
  }
}

}  // namespace gaitkeeper::runner::golden
