#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "runner/golden/story/draft.h"
#include "runner/golden/story/wording.h"
#include "runner/system/text.h"

namespace gaitkeeper::runner::golden {
namespace {

using sim::EventType;

/// What a golden's rounding may do to the two ends of a passage, in seconds of a clip.
constexpr double kPassageSlack = 3e-4;

bool is_dropped(const LoggedEvent& logged) { return logged.event.type == EventType::NotifyDropped; }

std::string why_dropped(const TraceEvent& event) {
  if (event.reason == sim::DropReason::SyncFollower) return "as its clip follows a sync leader";
  if (event.reason == sim::DropReason::LighterSample) return "as another sample is heavier";
  if (event.reason != sim::DropReason::BelowThreshold) return "as the step passes over it";
  const NumberPair numbers(event.weight, event.threshold);
  return fmt::format("weight {} < {}", numbers.now, numbers.was);
}

const char* verb_of(EventType type) {
  if (type == EventType::NotifyBegin) return "begins";
  if (type == EventType::NotifyEnd) return "ends";
  if (type == EventType::Audio || type == EventType::Animation) return "plays";
  return type == EventType::NotifyDropped ? "is dropped" : "fires";
}

/// "`set_damage(true)`", or "the sound `Voice("res://hit.ogg")`".
std::string key_text(const TraceEvent& event, bool with_arguments = true) {
  const char* noun = event.type == EventType::Audio       ? "the audio key "
                     : event.type == EventType::Animation ? "the animation key "
                                                          : "";
  if (!with_arguments || event.args.empty()) return noun + ticked(event.name.text());
  return noun + ticked(fmt::format("{}({})", event.name.text(), event.args.text()));
}

std::string key_in_clip(const TraceEvent& event, bool with_arguments = true) {
  return fmt::format("{} in {}", key_text(event, with_arguments), ticked(event.owner.text()));
}

/// Tells of notifies, and of audio and animation keys. A key that fires at another tick follows
/// its clip only if it fires at the same place in that clip.
class KeyTeller {
 public:
  explicit KeyTeller(Draft& draft) : draft_(draft) {
    for (const Episode& episode : draft.evidence().episodes) {
      const Quantity quantity = episode.key.quantity;
      if (quantity != Quantity::Time && quantity != Quantity::Clip && quantity != Quantity::Masked)
        continue;
      auto& ranges = quantity == Quantity::Time ? off_time_ : off_weight_;
      ranges[episode.key.name.text()].add(episode.first - 1, episode.last + 1);
    }
    for (const Side side : kSides) {
      for (const LoggedEvent& logged : draft.evidence().of(side).events) {
        if (sim::is_key(logged.event.type))
          reached_.insert(reach_of(side, logged.event, logged.tick));
      }
    }
  }

  void tell() {
    const ShiftHint hint = [&](sim::Ticks tick) { return draft_.shift_at(tick); };
    const std::vector<EventPair> pairs = align_events(draft_.evidence(), sim::is_key, hint);
    for (const EventPair& pair : pairs) {
      if (has_new_fate(pair)) fates_[fate_key(pair, is_dropped(*pair.actual))] = &pair;
    }
    for (const EventPair& pair : pairs) {
      if (!pair.is_matched()) {
        tell_unmatched(pair);
        continue;
      }
      if (!pair.expected->event.has_arguments_of(pair.actual->event)) tell_arguments(pair);
      const bool same_fate = pair.expected->event.same_as(pair.actual->event);
      if (!same_fate && !(has_new_fate(pair) && tell_handover(pair))) tell_fate(pair);
      tell_move(pair, same_fate);
      latest_shifts_[reach_of({}, pair.actual->event, 0)] = pair.shift();
    }
  }

 private:
  /// The notify, its tick, and whether it is dropped now.
  using FateKey = std::tuple<std::string_view, sim::Ticks, bool>;
  using Reach = std::tuple<Side, sim::Ticks, std::string_view, std::string_view, std::string_view>;

  static Reach reach_of(Side side, const TraceEvent& event, sim::Ticks tick) {
    return {side, tick, event.owner.text(), event.name.text(), event.args.text()};
  }
  static bool has_new_fate(const EventPair& pair) {
    return pair.is_matched() && is_dropped(*pair.expected) != is_dropped(*pair.actual);
  }
  static FateKey fate_key(const EventPair& pair, bool dropped) {
    return {pair.actual->event.name.text(), pair.actual->tick, dropped};
  }

  void tell_change(const EventPair& pair, const std::string& summary, const std::string& text,
                   bool is_an_edit = false) {
    const sim::Ticks tick = pair.first_tick();
    draft_.tell_event(Stage::Notify, tick, !is_an_edit && draft_.retimed.has(tick), summary, text);
  }

  void tell_arguments(const EventPair& pair) {
    const TraceEvent& was = pair.expected->event;
    const TraceEvent& now = pair.actual->event;
    const auto tell = [&](const char* verb, Name before, Name after) {
      const auto shown = [](Name name) { return name.empty() ? "nothing" : ticked(name.text()); };
      const std::string subject = key_in_clip(now, false);
      const std::string change =
          fmt::format("now {} {}, was {}", verb, shown(after), shown(before));
      tell_change(pair, fmt::format("{} {}", subject, change),
                  fmt::format("{} at {} {}", subject, draft_.time(pair.actual->tick), change),
                  true);
    };
    if (was.target != now.target) tell("goes to", was.target, now.target);
    if (was.args != now.args) tell("gets", was.args, now.args);
  }

  /// When one clip drops a notify in the tick in which another now fires it, it is still heard.
  bool tell_handover(const EventPair& pair) {
    const bool dropped = is_dropped(*pair.actual);
    const auto other = fates_.find(fate_key(pair, !dropped));
    if (other == fates_.end() || fates_.at(fate_key(pair, dropped)) != &pair) return false;
    if (dropped) return true;
    const std::string name = key_text(pair.actual->event);
    tell_change(pair, name + " comes from another clip",
                fmt::format("{} at {} now comes from {}, not {}", name,
                            draft_.time(pair.actual->tick), ticked(pair.actual->event.owner.text()),
                            ticked(other->second->actual->event.owner.text())));
    return true;
  }

  /// A notify state also begins and ends when its clip gains and loses weight.
  bool is_gated(const LoggedEvent& logged) {
    const EventType type = logged.event.type;
    const bool is_state =
        type == EventType::NotifyBegin || type == EventType::NotifyEnd || is_dropped(logged);
    const Name clip = logged.event.owner;
    if (!is_state || !off_weight_[clip.text()].has(logged.tick)) return false;
    return std::any_of(kSides.begin(), kSides.end(), [&](Side side) {
      return draft_.replay.clip(side, clip, logged.tick).masked_weight < 1;
    });
  }

  /// Whether the other side plays the same part of the clip without it. Then the clip was edited.
  bool is_passed_over(Side side, const LoggedEvent& logged) {
    const Side other = opposite(side);
    const Name clip = logged.event.owner;
    const std::optional<Passage> own = draft_.replay.passage(side, clip, logged.tick);
    if (!own || (is_gated(logged) && !is_dropped(logged))) return false;
    const auto overlap_at = [&](sim::Ticks tick) {
      const std::optional<Passage> theirs = draft_.replay.passage(other, clip, tick);
      return theirs ? own->overlap(*theirs) : -1;
    };
    for (sim::Ticks away = 0; away < 2 * kQuietTicks; ++away) {
      const sim::Ticks near = logged.tick + (away % 2 == 0 ? away : -away - 1) / 2;
      if (overlap_at(near) <= kPassageSlack) continue;
      double covered = 0;
      for (sim::Ticks tick = near - 2; tick <= near + 2; ++tick) {
        if (overlap_at(tick) > -kPassageSlack &&
            reached_.contains(reach_of(other, logged.event, tick)))
          return false;
        covered += std::max(overlap_at(tick), 0.0);
      }
      return covered > std::abs(own->step) - 2 * kPassageSlack;
    }
    return false;
  }

  /// Whether the other side is behind by enough to reach it only after the run's last tick.
  [[nodiscard]] bool is_past_the_end(Side side, const LoggedEvent& logged, bool edited) const {
    const sim::Ticks end = draft_.evidence().last_tick;
    const auto own = latest_shifts_.find(reach_of({}, logged.event, 0));
    if (own == latest_shifts_.end() && edited) return false;
    const sim::Ticks shift =
        own == latest_shifts_.end() ? draft_.shift_at(logged.tick) : own->second;
    const sim::Ticks lag = side == Side::Expected ? shift : -shift;
    return lag > 0 && logged.tick + lag >= end &&
           draft_.replay.playing(opposite(side), logged.event.owner).has(end);
  }

  void tell_unmatched(const EventPair& pair) {
    const LoggedEvent& logged = pair.either();
    const TraceEvent& event = logged.event;
    const bool is_new = pair.actual != nullptr;
    const std::string subject = key_in_clip(event);
    const std::string at = draft_.time(logged.tick);
    const Side side = is_new ? Side::Actual : Side::Expected;
    const bool edited = is_passed_over(side, logged);
    if (is_past_the_end(side, logged, edited)) return draft_.follow("notify times");
    const char* cause = !edited  ? ""
                        : is_new ? ": the key is new there"
                                 : ": the key is gone from there";
    if (!is_dropped(logged)) {
      const std::string clause =
          fmt::format("{} {} {}", subject, is_new ? "now" : "no longer", verb_of(event.type));
      tell_change(pair, clause + cause, fmt::format("{} at {}{}", clause, at, cause), edited);
    } else if (!edited && draft_.retimed.has(logged.tick)) {
      // It fires on neither side, so nobody hears the difference.
      draft_.follow("dropped notifies");
    } else if (is_new) {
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
    const std::string name = key_text(now);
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

  static bool is_same_place(const Passage& was, const Passage& now) {
    // At one rate, two ticks' passages are the same or only touch. At two, a sliver is a match.
    const bool same_rate = is_within(was.step, now.step, kPassageSlack / 2);
    return std::abs(now.step) < 3 * kPassageSlack ||
           was.overlap(now) > (same_rate ? kPassageSlack : -kPassageSlack);
  }

  void tell_move(const EventPair& pair, bool same_fate) {
    const TraceEvent& event = pair.actual->event;
    const sim::Ticks shift = pair.shift();
    const TickRanges& off_time = off_time_[event.owner.text()];
    const bool off_step = off_time.has(pair.expected->tick) || off_time.has(pair.actual->tick);
    const bool off_weight = off_weight_[event.owner.text()].touches(
        pair.first_tick(), pair.first_tick() + std::abs(shift));
    if (shift == 0 && !off_step) return;
    const auto was = draft_.replay.passage(Side::Expected, event.owner, pair.expected->tick);
    const auto now = draft_.replay.passage(Side::Actual, event.owner, pair.actual->tick);
    const bool has_times = draft_.evidence().shared.has(Channel::Clips);
    const bool gated = is_gated(*pair.expected) || is_gated(*pair.actual) ||
                       (!has_times && event.type == EventType::NotifyEnd &&
                        draft_.disturbed.has(pair.first_tick()));
    const bool could_follow =
        off_step || off_weight || (!has_times && draft_.has_shifted_like(pair, 1));
    if (gated || (could_follow && (!was || !now || is_same_place(*was, *now)))) {
      if (shift != 0 && same_fate) draft_.follow("notify times");
      return;
    }
    const std::string clause =
        fmt::format("{} {}", key_in_clip(event),
                    verb_of(is_dropped(*pair.actual) ? EventType::Notify : event.type));
    const std::string times =
        fmt::format("({} → {})", draft_.time(pair.expected->tick), draft_.time(pair.actual->tick));
    if (!could_follow) {
      tell_change(pair, fmt::format("{} {}", clause, shift > 0 ? "later" : "earlier"),
                  fmt::format("{} {} {}", clause, shift_text(shift), times), true);
      return;
    }
    const NumberPair place(now->to, was->to);
    const std::string summary =
        fmt::format("{} {}", clause, (now->to - was->to) * now->step > 0 ? "later" : "earlier");
    tell_change(pair, summary,
                fmt::format("{} in its clip: {} s in, was {} s in {}", summary, place.now,
                            place.was, times),
                true);
  }

  Draft& draft_;
  std::map<FateKey, const EventPair*> fates_;
  std::set<Reach> reached_;
  std::map<Reach, sim::Ticks> latest_shifts_;  ///< By key alone.
  /// By clip, the ticks at and beside which its time or its weight is unlike the golden's.
  std::map<std::string_view, TickRanges> off_time_;
  std::map<std::string_view, TickRanges> off_weight_;
};

}  // namespace

void tell_keys(Draft& draft) { KeyTeller(draft).tell(); }

}  // namespace gaitkeeper::runner::golden
