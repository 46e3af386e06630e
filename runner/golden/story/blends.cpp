#include <fmt/core.h>

#include <algorithm>

#include "runner/golden/story/draft.h"
#include "runner/golden/story/wording.h"
#include "runner/system/text.h"

namespace gaitkeeper::runner::golden {
namespace {

/// "a crossfade of 0.2 s".
std::string kind_text(const TraceEvent& event) {
  const std::string seconds = NumberPair(event.fade, 0).now;
  switch (event.blend->kind) {
    case BlendKind::Cut:
      return "a cut";
    case BlendKind::Crossfade:
      return fmt::format("a crossfade of {} s", seconds);
    case BlendKind::Inertial:
      return fmt::format("an inertial blend of {} s", seconds);
    case BlendKind::Teleport:
      break;
  }
  return "a teleport";
}

std::string curve_text(Name was, Name now) {
  const auto is_custom = [](Name curve) { return curve.text().starts_with("custom "); };
  const auto shown = [&](Name curve) {
    return is_custom(curve) ? "custom" : printable(curve.text());
  };
  if (is_custom(was) && is_custom(now)) return "its own curve has changed";
  return fmt::format("{}, was {}", shown(now), shown(was));
}

std::string profile_text(const std::string& subject, const SharedTrackSet& was,
                         const SharedTrackSet& now) {
  if (was && now && was->name == now->name) {
    return fmt::format("the blend profile {} {}", ticked(now->name.text()),
                       tracks_text(*was, *now));
  }
  const auto shown = [](const SharedTrackSet& set) {
    return set ? ticked(set->name.text()) : "none";
  };
  return fmt::format("the profile of {} is {}, was {}", subject, shown(now), shown(was));
}

sim::Ticks last_tick_of(const Draft& draft, const LoggedEvent& blend) {
  const double seconds = std::clamp(blend.event.fade, 0.0, 3600.0);
  return blend.tick + sim::tick_at(seconds, draft.evidence().shared.rate) + 2;
}

void tell_matched_blend(Draft& draft, const EventPair& pair) {
  const bool restyled = tell_blend_style(draft, pair);
  const sim::Ticks shift = pair.shift();
  const sim::Ticks tick = pair.first_tick();
  // A fade that must end with its clip starts earlier by as much as it is longer.
  const double longer =
      (pair.actual->event.fade - pair.expected->event.fade) * draft.evidence().shared.rate;
  const bool ends_with_clip =
      restyled &&
      (is_within(longer, -static_cast<double>(shift), 1) ||
       is_within(longer, static_cast<double>(draft.shift_at(pair.expected->tick) - shift), 1));
  if (shift != 0 && (ends_with_clip || draft.has_shifted_like(pair, 0))) {
    if (!ends_with_clip) draft.follow("later blends");
  } else if (shift != 0) {
    const std::string subject = draft.blend(pair.actual->event);
    draft.tell_event(Stage::Blend, tick, draft.disturbed.has(tick) || draft.drifting.has(tick),
                     fmt::format("{} starts {}", subject, shift > 0 ? "later" : "earlier"),
                     fmt::format("{} starts {} ({} → {})", subject, shift_text(shift),
                                 draft.time(pair.expected->tick), draft.time(pair.actual->tick)));
  }
  if (shift == 0 && !restyled && !draft.reblended.has(tick)) return;
  draft.shifts.try_emplace(pair.expected->tick, shift);
  draft.first_shifts.try_emplace(shift, tick);
  const sim::Ticks last =
      std::max(last_tick_of(draft, *pair.expected), last_tick_of(draft, *pair.actual));
  draft.disturb(tick, last);
  // An inertial blend changes no weight once it has begun.
  const bool inertial = pair.actual->event.blend->kind == BlendKind::Inertial &&
                        pair.expected->event.blend->kind == BlendKind::Inertial;
  draft.reblended.add(tick, inertial ? tick + std::abs(shift) : last);
}

/// Whether the other side is, at this moment of its own run, in the states that this side is in.
bool has_counterpart(const Draft& draft, Side side, sim::Ticks tick) {
  const TraceFrame* own = draft.replay.frame(side, tick);
  if (own == nullptr) return true;
  return std::all_of(own->machines.begin(), own->machines.end(), [&](const MachineSample& at) {
    const auto lag = draft.replay.visit(side, {{at.machine, at.state}}, tick).lag;
    const TraceFrame* other = lag ? draft.replay.frame(opposite(side), tick + *lag) : nullptr;
    return other != nullptr &&
           std::any_of(other->machines.begin(), other->machines.end(), [&](const auto& theirs) {
             return theirs.machine == at.machine && theirs.state == at.state;
           });
  });
}

}  // namespace

bool tell_blend_style(Draft& draft, const EventPair& pair) {
  const TraceEvent& was = pair.expected->event;
  const TraceEvent& now = pair.actual->event;
  if (same_blend(was, now, draft.margins)) return false;
  const Stage stage = now.type == sim::EventType::Blend ? Stage::Blend : Stage::Transition;
  const auto tell = [&](const std::string& text) {
    draft.tell_event(stage, pair.first_tick(), false, text, text);
  };
  if (now.blend->is_rival_of(*was.blend)) {
    const auto shown = [](const TraceEvent& event) {
      const Name id = event.blend->id;
      return fmt::format("{} ({})", id.empty() ? "another" : ticked(id.text()), kind_text(event));
    };
    tell(fmt::format("{}{} fires by {} instead of {}", draft.edge(now), draft.place(now.owner),
                     shown(now), shown(was)));
    return true;
  }
  const std::string subject =
      draft.blend(now, now.blend->kind == BlendKind::Inertial ? "inertial blend" : "crossfade");
  if (was.blend->kind != now.blend->kind) {
    tell(fmt::format("{} is {}, was {}", draft.blend(now, "transition"), kind_text(now),
                     kind_text(was)));
    if (was.fade <= 0 || now.fade <= 0) return true;
  } else if (!is_within(was.fade, now.fade, draft.margins.seconds())) {
    const NumberPair fade(now.fade, was.fade);
    tell(fmt::format("{} takes {} s, was {} s", subject, fade.now, fade.was));
  }
  if (was.blend->kind == now.blend->kind && was.blend->curve != now.blend->curve) {
    tell(fmt::format("{}: {}", draft.another_shape(now),
                     curve_text(was.blend->curve, now.blend->curve)));
  }
  if (!same_tracks(was.blend->profile, now.blend->profile)) {
    tell(profile_text(subject, was.blend->profile, now.blend->profile));
  }
  return true;
}

std::vector<EventPair> tell_blends(Draft& draft) {
  std::vector<EventPair> lone;
  const auto is_blend = [](sim::EventType type) { return type == sim::EventType::Blend; };
  const ShiftHint hint = [&](sim::Ticks tick) { return draft.shift_at(tick); };
  for (const EventPair& pair : align_events(draft.evidence(), is_blend, hint)) {
    if (pair.is_matched()) {
      tell_matched_blend(draft, pair);
    } else {
      lone.push_back(pair);
    }
  }
  return lone;
}

void tell_lone_blends(Draft& draft, const std::vector<EventPair>& blends) {
  for (const EventPair& pair : blends) {
    const LoggedEvent& logged = pair.either();
    const Side side = pair.actual != nullptr ? Side::Actual : Side::Expected;
    if (draft.replaced.touches(logged.tick - 1, logged.tick + 3) ||
        !has_counterpart(draft, side, logged.tick)) {
      draft.follow("blends");
    } else {
      const std::string summary = fmt::format("{} {} happens", draft.blend(logged.event),
                                              side == Side::Actual ? "now" : "no longer");
      draft.tell_event(
          Stage::Blend, logged.tick, draft.disturbed.has(logged.tick), summary,
          fmt::format("{} at {}: {}", summary, draft.time(logged.tick), kind_text(logged.event)));
    }
    draft.disturb(logged.tick, last_tick_of(draft, logged));
  }
}

}  // namespace gaitkeeper::runner::golden
