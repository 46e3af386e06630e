#include "runner/golden/story/story.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "runner/golden/story/draft.h"
#include "runner/system/text.h"

namespace gaitkeeper::runner::golden {
namespace {

constexpr std::size_t kMaxChanges = 200;

void tell_hitches(Draft& draft) {
  for (const HitchMismatch& hitch : draft.evidence().hitches) {
    const char* summary = hitch.in_actual ? "there is a new hitch" : "a hitch is gone";
    draft.tell_event(Stage::Input, hitch.first, false, summary,
                     fmt::format("{} at {}", summary, draft.time(hitch.first)));
    draft.disturb(hitch.first, hitch.last + 1);
  }
}

void find_drift(Draft& draft) {
  for (const Episode& episode : draft.evidence().episodes) {
    if (episode.drift.changes > 0) draft.drifting.add(episode.first + 1, episode.last + 1);
  }
}

}  // namespace

void TickRanges::add(sim::Ticks first, sim::Ticks last) {
  auto next = ranges_.upper_bound(first);
  if (next != ranges_.begin() && std::prev(next)->second + 1 >= first) first = (--next)->first;
  while (next != ranges_.end() && next->first <= last + 1) {
    last = std::max(last, next->second);
    next = ranges_.erase(next);
  }
  ranges_[first] = last;
}

std::optional<sim::Ticks> TickRanges::start_of(sim::Ticks tick) const {
  const auto next = ranges_.upper_bound(tick);
  if (next == ranges_.begin() || std::prev(next)->second < tick) return std::nullopt;
  return std::prev(next)->first;
}

std::string Draft::time(sim::Ticks tick) const { return time_text(tick, evidence_->rate); }

std::string Draft::place(Name machine) const {
  const bool outermost = machine.empty() || machine == evidence_->first_machine;
  return outermost ? "" : " in " + printable(machine.text());
}

std::string Draft::edge(const TraceEvent& event) const {
  const std::string to = printable(event.name.text());
  return event.from.empty() ? to : fmt::format("{} → {}", printable(event.from.text()), to);
}

std::string Draft::crossfade(const TraceEvent& event) const {
  return fmt::format("the {} crossfade{}", edge(event), place(event.owner));
}

Draft::Told* Draft::add(Stage stage, sim::Ticks tick, const std::string& summary,
                        const std::string& text) {
  const auto [entry, fresh] = by_summary_.try_emplace(summary, told_.size());
  if (fresh) {
    told_.push_back({{summary, text, tick, sim::to_seconds(tick + 1, evidence_->rate), 0}, stage});
  }
  return &told_[entry->second];
}

Change& Draft::tell_event(Stage stage, sim::Ticks tick, bool consequence,
                          const std::string& summary, const std::string& text) {
  Change& change = add(stage, tick, summary, text)->change;
  if (change.count++ == 0) change.consequence = consequence;
  return change;
}

void Draft::tell(Stage stage, sim::Ticks tick, const std::string& summary,
                 const std::string& text) {
  if (!by_summary_.contains(summary)) {
    const bool unsettled = retimed.has(tick) || drifting.has(tick);
    tell_event(stage, tick, stage != Stage::Input && unsettled, summary, text);
  }
}

void Draft::follow(const std::string& what) {
  if (sim::index_of(followers_, what) == sim::kNone) followers_.push_back(what);
}

Difference Draft::finish() {
  std::stable_sort(told_.begin(), told_.end(), [](const Told& a, const Told& b) {
    return std::pair(a.change.tick, a.stage) < std::pair(b.change.tick, b.stage);
  });
  Difference difference{.followers = listed(followers_, followers_.size())};
  std::optional<sim::Ticks> cut = evidence_->full_at;
  if (told_.size() > kMaxChanges) {
    cut = told_[kMaxChanges].change.tick;
    told_.resize(kMaxChanges);
  }
  for (Told& told : told_) difference.changes.push_back(std::move(told.change));
  if (cut) {
    difference.changes.push_back({"there are too many differences to list",
                                  fmt::format("differences after {} are not listed", time(*cut)),
                                  *cut, sim::to_seconds(*cut + 1, evidence_->rate), 1, true});
  }
  if (!difference.empty()) difference.changes.front().consequence = false;
  return difference;
}

Difference tell_story(const Evidence& evidence) {
  Draft draft(evidence);
  find_drift(draft);
  tell_hitches(draft);
  tell_transitions(draft);
  tell_numbers(draft);
  tell_other_events(draft);
  Difference difference = draft.finish();
  if (difference.empty()) {
    // Every number out of tolerance is told, or follows what is. Only the order of events is left.
    const sim::Ticks tick = evidence.events_part.value_or(0);
    difference.changes.push_back(
        {"events come in another order",
         fmt::format("the events at {} come in another order", draft.time(tick)), tick,
         sim::to_seconds(tick + 1, evidence.rate)});
  }
  return difference;
}

}  // namespace gaitkeeper::runner::golden
