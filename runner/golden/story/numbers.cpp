#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <limits>
#include <map>
#include <tuple>

#include "runner/golden/story/draft.h"
#include "runner/golden/story/wording.h"
#include "runner/system/text.h"

namespace gaitkeeper::runner::golden {
namespace {

using Episodes = std::vector<const Episode*>;

/// An offset that changes this often is a play rate; less often, a jump.
constexpr int kChangesOfARate = 3;
/// A steep curve or a fast bone leaves its tolerance a little before its clip's time does.
constexpr sim::Ticks kOutputLead = 3;

/// By first tick, and within a tick by name, so that no side's order shows.
Episodes episodes_of(const Draft& draft, std::initializer_list<Quantity> quantities) {
  Episodes episodes;
  for (const Episode& episode : draft.evidence().episodes) {
    if (std::find(quantities.begin(), quantities.end(), episode.key.quantity) != quantities.end()) {
      episodes.push_back(&episode);
    }
  }
  const auto order = [](const Episode* episode) {
    const TrackKey& key = episode->key;
    return std::tuple(episode->first, key.quantity, key.name.text(), key.state.text(), key.part);
  };
  std::sort(episodes.begin(), episodes.end(),
            [&](const Episode* a, const Episode* b) { return order(a) < order(b); });
  return episodes;
}

/// "0.4 at 1.20 s, was 0.5".
std::string readings_text(const Draft& draft, const Episode& episode) {
  const NumberPair numbers(episode.actual.number, episode.expected.number);
  const auto text = [&](const Reading& reading, const std::string& number) {
    if (!reading.present && is_value(episode.key.quantity)) return std::string("absent");
    return reading.word.empty() ? number : printable(reading.word.text());
  };
  return fmt::format("{} at {}, was {}", text(episode.actual, numbers.now),
                     draft.time(episode.shown), text(episode.expected, numbers.was));
}

void tell_state(Draft& draft, const Episode& episode) {
  const auto text = [](const Reading& reading) {
    return reading.present ? "in " + printable(reading.word.text()) : "not running";
  };
  const std::string machine = "machine " + printable(episode.key.name.text());
  draft.tell(Stage::Transition, episode.first,
             fmt::format("{} is {}, was {}", machine, text(episode.actual), text(episode.expected)),
             fmt::format("{} is {} at {}, was {}", machine, text(episode.actual),
                         draft.time(episode.first), text(episode.expected)));
}

/// The machine's latest transition at a tick.
const LoggedEvent* fade_at(const Draft& draft, Name machine, sim::Ticks tick) {
  const std::vector<LoggedEvent>& events = draft.evidence().actual_events;
  auto next = std::partition_point(events.begin(), events.end(),
                                   [&](const LoggedEvent& logged) { return logged.tick <= tick; });
  while (next != events.begin()) {
    const LoggedEvent& logged = *--next;
    if (logged.event.type != sim::EventType::Transition || logged.event.owner != machine) continue;
    return logged.settled < 0 || logged.settled >= tick ? &logged : nullptr;
  }
  return nullptr;
}

void tell_state_weight(Draft& draft, const Episode& episode, const Episodes& all) {
  const Name machine = episode.key.name;
  const LoggedEvent* fade = fade_at(draft, machine, episode.first);
  const auto weighs = [&](const Episode& shown) {
    return fmt::format("{} weighs {}", printable(shown.key.state.text()),
                       readings_text(draft, shown));
  };
  if (fade == nullptr) {
    const std::string summary = fmt::format("state weights{} differ", draft.place(machine));
    draft.tell(Stage::Blend, episode.first, summary, summary + ": " + weighs(episode));
    return;
  }
  // Animators think of a fade by the state that comes in.
  const auto target = std::find_if(all.begin(), all.end(), [&](const Episode* other) {
    return other->first == episode.first && other->key.name == machine &&
           other->key.state == fade->event.name;
  });
  const std::string summary = draft.another_shape(fade->event);
  draft.tell(Stage::Blend, fade->tick, summary,
             summary + ": " + weighs(target == all.end() ? episode : **target));
  draft.disturb(fade->tick, std::max(fade->settled, episode.last));
}

void tell_machines(Draft& draft) {
  const Episodes episodes =
      episodes_of(draft, {Quantity::State, Quantity::Depth, Quantity::Weight});
  for (const Episode* episode : episodes) {
    const Quantity quantity = episode->key.quantity;
    if (draft.disturbed.has(episode->first)) {
      if (quantity == Quantity::Weight) draft.follow("weights");
    } else if (quantity == Quantity::State) {
      tell_state(draft, *episode);
    } else if (quantity == Quantity::Weight) {
      tell_state_weight(draft, *episode, episodes);
    } else {
      const std::string subject = "the crossfade depth" + draft.place(episode->key.name);
      draft.tell(Stage::Blend, episode->first, subject + " differs",
                 fmt::format("{} is {}", subject, readings_text(draft, *episode)));
    }
    draft.disturb(episode->first, episode->last);
  }
}

/// Those that part in one tick, as the clips of a blend do.
void tell_clip_cluster(Draft& draft, const Episodes& cluster) {
  std::vector<std::string> added;
  std::vector<std::string> gone;
  std::vector<std::string> all;
  for (const Episode* episode : cluster) {
    const std::string name = ticked(episode->key.name.text());
    if (!episode->in_expected) added.push_back(name);
    if (!episode->in_actual) gone.push_back(name);
    if (sim::index_of(all, name) == sim::kNone) all.push_back(name);
  }
  const Episode& first = *cluster.front();
  const char* plural = (added.empty() ? gone : added).size() == 1 ? "s" : "";
  std::string summary;
  if (!added.empty()) {
    summary = gone.empty()
                  ? fmt::format("{} now play{}", listed(added), plural)
                  : fmt::format("{} play{} instead of {}", listed(added), plural, listed(gone));
  } else if (!gone.empty()) {
    summary = fmt::format("{} no longer play{}", listed(gone), plural);
  }
  if (!summary.empty()) {
    draft.tell(Stage::Blend, first.first, summary,
               fmt::format("{} at {}", summary, draft.time(first.first)));
    return;
  }
  const std::string weighs =
      fmt::format("{} weighs{} {}", all.front(),
                  first.key.quantity == Quantity::Masked ? ", on its filtered tracks," : "",
                  readings_text(draft, first));
  summary = all.size() == 1 ? fmt::format("the weight of {} differs", all.front())
                            : fmt::format("the blend of {} differs", listed(all));
  draft.tell(Stage::Blend, first.first, summary,
             all.size() == 1 ? weighs : summary + ": " + weighs);
}

void tell_clip_weights(Draft& draft) {
  Episodes unexplained = episodes_of(draft, {Quantity::Clip, Quantity::Masked});
  const std::size_t explained = std::erase_if(unexplained, [&](const Episode* episode) {
    return draft.disturbed.covers(episode->first, episode->last);
  });
  if (explained > 0) draft.follow("weights");
  for (auto first = unexplained.begin(); first != unexplained.end();) {
    const auto end = std::find_if(first, unexplained.end(), [&](const Episode* next) {
      return next->first != (*first)->first;
    });
    tell_clip_cluster(draft, {first, end});
    for (; first != end; ++first) draft.disturb((*first)->first, (*first)->last);
  }
}

bool loops_otherwise(const Drift& drift) {
  return !is_within(drift.expected_loop, drift.actual_loop, 1e-6);
}

void tell_clip_loop(Draft& draft, const Episode& episode) {
  const std::string clip = ticked(episode.key.name.text());
  const Drift& drift = episode.drift;
  const NumberPair length(drift.actual_loop, drift.expected_loop);
  std::string text = fmt::format("{} is {} s long, was {} s", clip, length.now, length.was);
  if (drift.expected_loop == 0) text = clip + " now loops";
  if (drift.actual_loop == 0) text = clip + " no longer loops";
  draft.tell_event(Stage::Blend, episode.first, false, text, text).count = 1;
}

void tell_clip_time(Draft& draft, const Episode& episode) {
  const std::string clip = ticked(episode.key.name.text());
  const Drift& drift = episode.drift;
  const double seconds =
      sim::to_seconds(std::max<sim::Ticks>(drift.ticks, 1), draft.evidence().rate);
  const double expected_rate = drift.expected_travel / seconds;
  const double actual_rate = drift.actual_travel / seconds;
  const bool is_rate =
      drift.changes >= kChangesOfARate && !is_within(expected_rate, actual_rate, 1e-5);
  const bool steady = is_rate && 2 * drift.steadily > drift.gaining;
  std::string summary;
  std::string text;
  if (is_rate) {
    const NumberPair rate(actual_rate, expected_rate);
    summary = clip +
              (std::abs(actual_rate) > std::abs(expected_rate) ? " plays faster" : " plays slower");
    text = fmt::format("{} plays at {} {} from {}, was {}", clip,
                       steady ? "rate" : "an average rate of", rate.now, draft.time(episode.first),
                       rate.was);
  } else {
    const NumberPair time(episode.actual.number, episode.expected.number);
    summary = clip + " is at another time";
    text = fmt::format("{} is {} s in at {}, was {} s in", clip, time.now,
                       draft.time(episode.first), time.was);
  }
  // Sync and distance matching hand a shift on from clip to clip, by amounts that mean little.
  const bool unsettled = draft.retimed.has(episode.first) || draft.retimed.has(episode.first - 1);
  if (unsettled && !steady) {
    draft.tell_event(Stage::Blend, episode.first, true, "clip times drift", text);
  } else {
    Change& change = draft.tell_event(Stage::Blend, episode.first, unsettled, summary, text);
    change.of_pace = true;
    if (steady && change.count == 1) change.size = std::abs(actual_rate - expected_rate);
  }
}

/// The first tick in which the sides differ in what plays, and not only in how much.
sim::Ticks first_other_course(const Draft& draft) {
  sim::Ticks first = std::numeric_limits<sim::Ticks>::max();
  for (const auto& [shift, tick] : draft.first_shifts) {
    if (shift != 0) first = std::min(first, tick);
  }
  for (const HitchMismatch& hitch : draft.evidence().hitches) first = std::min(first, hitch.first);
  for (const Episode& episode : draft.evidence().episodes) {
    const bool one_sided = !episode.in_expected || !episode.in_actual;
    if (episode.key.quantity == Quantity::State || one_sided)
      first = std::min(first, episode.first);
  }
  return first;
}

/// A clip that starts late, or rests for longer, stays behind for good but by the same amount.
void tell_clip_times(Draft& draft) {
  std::map<std::string_view, sim::Ticks> out_of_step;  // By clip, since when.
  const sim::Ticks other_course = first_other_course(draft);
  for (const Episode* episode :
       episodes_of(draft, {Quantity::Clip, Quantity::Masked, Quantity::Time})) {
    const Drift& drift = episode->drift;
    const sim::Ticks since =
        out_of_step.try_emplace(episode->key.name.text(), episode->last).first->second;
    if (episode->key.quantity != Quantity::Time) continue;
    // A fade that is only longer cannot explain why its clip starts from another time.
    const bool explained = draft.disturbed.has(episode->first) &&
                           (other_course <= episode->first || drift.changes > 0);
    const bool follows = (explained || since < episode->first) &&
                         (drift.changes == 0 || draft.disturbed.has(drift.last_change));
    if (loops_otherwise(drift)) {
      tell_clip_loop(draft, *episode);
    } else if (follows) {
      draft.follow("clip times");
    } else {
      tell_clip_time(draft, *episode);
    }
    draft.retimed.add(episode->first, episode->last);
  }
}

void tell_values(Draft& draft, Quantity quantity, Stage stage, const char* noun,
                 const char* plural) {
  for (const Episode* episode : episodes_of(draft, {quantity})) {
    const TrackKey& key = episode->key;
    // A variable that parts first is more likely the cause than the effect.
    const bool leads = stage == Stage::Input && !draft.retimed.has(episode->first - 1);
    const sim::Ticks lead = stage == Stage::Output ? kOutputLead : 0;
    if (!leads &&
        draft.retimed.covers(std::min(episode->first + lead, episode->last), episode->last)) {
      draft.follow(plural);
      continue;
    }
    const std::string subject = fmt::format("{} {}", noun, ticked(key.name.text()));
    const std::string axis = key.part == 0 ? "" : fmt::format(" {}", static_cast<char>(key.part));
    const std::string since =
        episode->shown == episode->first ? "" : "; apart from " + draft.time(episode->first);
    draft.tell(stage, episode->first, subject + " differs",
               fmt::format("{}{} is {}{}", subject, axis, readings_text(draft, *episode), since));
  }
}

}  // namespace

void tell_numbers(Draft& draft) {
  tell_machines(draft);
  tell_clip_weights(draft);
  tell_clip_times(draft);
  tell_values(draft, Quantity::Movement, Stage::Input, "movement", "movement values");
  tell_values(draft, Quantity::Variable, Stage::Input, "variable", "variables");
  tell_values(draft, Quantity::Curve, Stage::Output, "curve", "curves");
  tell_values(draft, Quantity::RootMotion, Stage::Output, "root motion", "root motion values");
  tell_values(draft, Quantity::Bone, Stage::Output, "bone", "bones");
}

}  // namespace gaitkeeper::runner::golden
