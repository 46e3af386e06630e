#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "runner/golden/story/draft.h"
#include "runner/golden/story/shape.h"
#include "runner/golden/story/wording.h"
#include "runner/system/text.h"

namespace gaitkeeper::runner::golden {
namespace {

class TransitionTeller {
 public:
  explicit TransitionTeller(Draft& draft)
      : draft_(draft),
        pairs_(align_events(
            draft.evidence(),
            [](sim::EventType type) { return type == sim::EventType::Transition; },
            [](sim::Ticks) { return 0; })) {
    for (const Episode* episode :
         draft.episodes_of({Quantity::State, Quantity::Depth, Quantity::Weight})) {
      TickRanges& ranges = episode->key.quantity == Quantity::State
                               ? apart_
                               : weights_apart_[episode->key.name.text()];
      ranges.add(episode->first, episode->last);
    }
  }

  void tell() {
    for (const EventPair& pair : pairs_) draft_.replay.add_visit(pair);
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
      const EventPair pair = pairs_[i];
      if (pair.is_matched()) {
        tell_matched(pair);
      } else if (pair.expected != nullptr || pair.actual != nullptr) {
        tell_unmatched(pair, take_replacement(i));
      }
    }
  }

 private:
  [[nodiscard]] sim::Ticks end_of(const LoggedEvent& logged) const {
    if (logged.settled > logged.tick) return logged.settled;
    // It was interrupted, or it blends by inertia and leaves no mark on the stack.
    return logged.tick +
           sim::tick_at(std::clamp(logged.event.fade, 0.0, 3600.0), draft_.evidence().shared.rate);
  }

  void unsettle(Name machine, sim::Ticks first, sim::Ticks last) {
    draft_.unsettled[machine.text()].add(first, last);
    draft_.disturb(first, last);
  }

  void tell_matched(const EventPair& pair) {
    const TraceEvent& event = pair.actual->event;
    const sim::Ticks tick = pair.first_tick();
    const sim::Ticks shift = pair.shift();
    // A fade that starts from other weights may well take another course.
    const bool interrupts = draft_.unsettled[event.owner.text()].has(tick);
    const bool faded = tell_blend_style(draft_, pair) || tell_fade(pair, interrupts);
    if (shift != 0)
      tell_shift(pair, faded || draft_.disturbed.has(tick) || draft_.drifting.has(tick));
    latest_shifts_[event.owner.text()] = shift;
    draft_.shifts[pair.expected->tick] = shift;
    draft_.first_shifts.try_emplace(shift, tick);
    if (!faded && shift == 0 && !interrupts) return;
    if (faded) draft_.restyled.add(tick, tick);
    if (!event.blend) tell_shape(pair);
    unsettle(event.owner, tick, std::max(end_of(*pair.expected), end_of(*pair.actual)));
  }

  /// For a golden that records no blends. Where the weights differ anyway, another curve would
  /// otherwise pass for a consequence.
  void tell_shape(const EventPair& pair) {
    const std::optional<ShapeDifference> shape = compare_shapes(*pair.expected, *pair.actual);
    if (!shape) return;
    const TraceEvent& event = pair.actual->event;
    const std::string summary = draft_.another_shape(event);
    draft_.tell_event(Stage::Blend, pair.actual->tick, false, summary,
                      fmt::format("{}: {:.0f}% of the way in, {} weighs {:.2f}, was {:.2f}",
                                  summary, 100 * shape->progress, printable(event.name.text()),
                                  shape->actual, shape->expected));
  }

  /// Goes by what the weights did. Without `blends`, a duration may have changed long ago and
  /// unseen, and so it is told only if it shows.
  bool tell_fade(const EventPair& pair, bool interrupts) {
    const LoggedEvent& was = *pair.expected;
    const LoggedEvent& now = *pair.actual;
    const std::string subject = draft_.blend(now.event);
    const sim::Ticks longer = (now.settled - now.tick) - (was.settled - was.tick);
    const bool settled = was.settled >= 0 && now.settled >= 0;
    const bool shows = (settled && longer != 0) ||
                       ((!settled || pair.shift() == 0) &&
                        weights_apart_[now.event.owner.text()].touches(now.tick, end_of(now)));
    if (shows && was.event.fade >= 0 && now.event.fade >= 0 &&
        !is_within(was.event.fade, now.event.fade, 3e-6)) {
      const NumberPair fade(now.event.fade, was.event.fade);
      const std::string text = fmt::format("{} takes {} s, was {} s", subject, fade.now, fade.was);
      draft_.tell_event(Stage::Transition, pair.first_tick(), false, text, text);
      return true;
    }
    if (!settled || longer == 0) return false;
    // A late automatic rule shortens its fade, and so does a return to a state that has weight.
    const bool ran_alone = !was.shape.empty() && !now.shape.empty();
    if ((interrupts && !ran_alone) || (pair.shift() != 0 && (!ran_alone || std::abs(longer) == 1)))
      return true;
    const auto seconds = [&](const LoggedEvent& logged) {
      const bool cut = logged.settled == logged.tick;
      return cut ? 0
                 : sim::to_seconds(logged.settled - logged.tick + 1, draft_.evidence().shared.rate);
    };
    const NumberPair fade(seconds(now), seconds(was));
    draft_.tell_event(Stage::Transition, now.tick, false,
                      fmt::format("{} is {}", subject, longer > 0 ? "longer" : "shorter"),
                      fmt::format("{} at {} takes {} s, was {} s", subject, draft_.time(now.tick),
                                  fade.now, fade.was));
    return true;
  }

  void tell_shift(const EventPair& pair, bool consequence) {
    const TraceEvent& event = pair.actual->event;
    const sim::Ticks shift = pair.shift();
    const auto carries_it = [&](const auto& latest) {
      const Name other(latest.first);
      return latest.second == shift &&
             (other == event.owner || draft_.replay.may_hold(other, event.owner) ||
              draft_.replay.may_hold(event.owner, other));
    };
    if (std::any_of(latest_shifts_.begin(), latest_shifts_.end(), carries_it)) {
      draft_.follow("later transitions");
      return;
    }
    const std::string subject = draft_.edge(event) + draft_.place(event.owner);
    Change& change = draft_.tell_event(
        Stage::Transition, pair.first_tick(), consequence,
        fmt::format("{} fires {}", subject, shift > 0 ? "later" : "earlier"),
        fmt::format("{} fires {} ({} → {})", subject, shift_text(shift),
                    draft_.time(pair.expected->tick), draft_.time(pair.actual->tick)));
    if (change.count == 1)
      change.size = sim::to_seconds(std::abs(shift), draft_.evidence().shared.rate);
  }

  /// The other side's next transition in the machine, if it leaves the same state another way.
  const LoggedEvent* take_replacement(std::size_t index) {
    const EventPair& pair = pairs_[index];
    const TraceEvent& event = pair.either().event;
    const std::size_t end = std::min(pairs_.size(), index + 32);
    for (std::size_t i = index + 1; i < end; ++i) {
      const EventPair other = pairs_[i];
      if (other.expected == nullptr && other.actual == nullptr) continue;
      if (other.either().event.owner != event.owner) continue;
      const LoggedEvent* opposite = pair.actual != nullptr ? other.expected : other.actual;
      if (opposite == nullptr) continue;
      if (other.is_matched() || opposite->event.from != event.from ||
          opposite->event.name == event.name) {
        break;
      }
      pairs_[i] = {};
      return opposite;
    }
    return nullptr;
  }

  void tell_unmatched(const EventPair& pair, const LoggedEvent* replacement) {
    const LoggedEvent& logged = pair.either();
    const std::string place = draft_.place(logged.event.owner);
    const std::string at = draft_.time(logged.tick);
    const std::string subject = draft_.edge(logged.event) + place;
    const char* verb = pair.actual != nullptr ? "now fires" : "no longer fires";
    std::string summary = fmt::format("{} {}", subject, verb);
    std::string text = fmt::format("{} at {}", summary, at);
    if (replacement != nullptr) {
      const LoggedEvent& now = pair.actual != nullptr ? logged : *replacement;
      const LoggedEvent& was = pair.actual != nullptr ? *replacement : logged;
      const std::string head = draft_.edge(now.event) + place;
      summary = fmt::format("{} fires instead of {}", head, draft_.edge(was.event));
      text = fmt::format("{} fires at {} instead of {}{}", head, draft_.time(now.tick),
                         draft_.edge(was.event),
                         now.tick == was.tick ? "" : " at " + draft_.time(was.tick));
    }
    draft_.tell_event(Stage::Transition, logged.tick, is_astray(logged), summary, text);
    unsettle(logged.event.owner, logged.tick, end_of(logged));
    if (replacement != nullptr)
      unsettle(logged.event.owner, replacement->tick, end_of(*replacement));
  }

  /// Whether an earlier change still has the two sides apart.
  [[nodiscard]] bool is_astray(const LoggedEvent& logged) const {
    const auto latest = latest_shifts_.find(logged.event.owner.text());
    return draft_.disturbed.has(logged.tick) || draft_.drifting.has(logged.tick) ||
           apart_.has(logged.tick - 1) || (latest != latest_shifts_.end() && latest->second != 0);
  }

  Draft& draft_;
  std::vector<EventPair> pairs_;
  TickRanges apart_;  ///< Some machine is in another state.
  std::map<std::string_view, TickRanges> weights_apart_;
  std::map<std::string_view, sim::Ticks> latest_shifts_;  ///< By machine.
};

}  // namespace

void tell_transitions(Draft& draft) { TransitionTeller(draft).tell(); }

}  // namespace gaitkeeper::runner::golden
