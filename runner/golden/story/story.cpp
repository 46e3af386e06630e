#include "runner/golden/story/story.h"

#include <fmt/core.h>

#include "runner/golden/story/draft.h"
#include "runner/system/text.h"

namespace gaitkeeper::runner::golden {
namespace {

std::string rename_text(const Draft& draft, const Rename& rename) {
  const char* verb = rename.certain ? "is renamed" : "has given way to";
  const auto text = [&](std::string_view noun, const std::string& place, auto spelt) {
    return fmt::format("{} {}{} {} {}", noun, spelt(rename.was.text()), place, verb,
                       spelt(rename.now.text()));
  };
  const auto plain = [](std::string_view name) { return printable(name); };
  switch (rename.kind) {
    case Rename::Kind::Machine:
      return text("machine", "", plain);
    case Rename::Kind::State:
      return text("state", draft.place(rename.machine), plain);
    case Rename::Kind::Clip:
      return text("clip", "", ticked);
    case Rename::Kind::Notify:
      return text("notify", "", ticked);
    case Rename::Kind::Property:
      break;
  }
  return text("property", "", ticked);
}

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

void tell_order(Draft& draft, sim::Ticks tick) {
  draft.tell_event(Stage::Notify, tick, false, "events come in another order",
                   fmt::format("the events at {} come in another order", draft.time(tick)));
}

}  // namespace

Difference tell_story(const Evidence& evidence, const Margins& margins,
                      const std::vector<Rename>& renames) {
  Draft draft(evidence, margins);
  for (const Rename& rename : renames) {
    const std::string text = rename_text(draft, rename);
    draft.tell_fact(Stage::Input, rename.tick, text, text);
  }
  find_drift(draft);
  tell_hitches(draft);
  tell_facts(draft);
  find_montage_changes(draft);
  tell_transitions(draft);
  tell_montages(draft);
  const std::vector<EventPair> lone_blends = tell_blends(draft);
  tell_machines(draft);
  tell_montage_endings(draft);
  tell_clip_weights(draft);
  tell_lone_blends(draft, lone_blends);
  tell_clip_times(draft);
  tell_values(draft);
  tell_machine_events(draft);
  tell_keys(draft);
  for (const sim::Ticks tick : evidence.reordered) tell_order(draft, tick);
  Difference difference = draft.finish();
  if (!difference.empty()) return difference;
  // Each pass took it for the effect of another. A difference must still never pass.
  const sim::Ticks tick = evidence.episodes.empty() ? evidence.events_part.value_or(0)
                                                    : evidence.episodes.front().first;
  return {{{"the run differs", fmt::format("the run differs from {} on", draft.time(tick)), tick,
            sim::to_seconds(tick + 1, evidence.shared.rate)}},
          difference.followers};
}

}  // namespace gaitkeeper::runner::golden
