#include "runner/golden/story/align.h"

#include <map>
#include <tuple>
#include <utility>

namespace gaitkeeper::runner::golden {
namespace {

/// How many events in a row may be missing or new before the sides count as unrelated.
constexpr std::size_t kLookahead = 12;

using Stream = std::vector<const LoggedEvent*>;

class StreamAligner {
 public:
  StreamAligner(const Stream& expected, const Stream& actual, const ShiftHint& hint)
      : expected_(expected), actual_(actual), hint_(hint) {}

  void align(std::vector<EventPair>& pairs) {
    while (e_ < expected_.size() || a_ < actual_.size()) {
      const std::optional<Position> match = next_match();
      if (!match) {
        const bool golden_first =
            a_ == actual_.size() ||
            (e_ < expected_.size() && expected_[e_]->tick <= actual_[a_]->tick);
        pairs.push_back(golden_first ? EventPair{expected_[e_++]}
                                     : EventPair{nullptr, actual_[a_++]});
        continue;
      }
      while (e_ < match->e) pairs.push_back({expected_[e_++]});
      while (a_ < match->a) pairs.push_back({nullptr, actual_[a_++]});
      pairs.push_back({expected_[e_++], actual_[a_++]});
      last_shift_ = pairs.back().shift();
    }
  }

 private:
  struct Position {
    std::size_t e{};
    std::size_t a{};
  };

  [[nodiscard]] bool pairable(Position at) const {
    if (at.e >= expected_.size() || at.a >= actual_.size()) return false;
    const TraceEvent& expected = expected_[at.e]->event;
    return sim::is_key(expected.type) || expected.same_as(actual_[at.a]->event);
  }

  /// How unlikely the pair's shift is: events stay put, or move with those before them.
  [[nodiscard]] sim::Ticks surprise(Position at) const {
    const sim::Ticks tick = expected_[at.e]->tick;
    const sim::Ticks shift = actual_[at.a]->tick - tick;
    return std::min(
        {std::abs(shift), std::abs(shift - last_shift_), std::abs(shift - hint_(tick))});
  }

  /// Whether either event has a likelier partner further on.
  [[nodiscard]] bool has_rival(Position at) const {
    const sim::Ticks own = surprise(at);
    for (std::size_t skip = 1; own > 0 && skip <= kLookahead; ++skip) {
      for (const Position rival : {Position{at.e + skip, at.a}, Position{at.e, at.a + skip}}) {
        if (pairable(rival) && surprise(rival) < own) return true;
      }
    }
    return false;
  }

  /// The pair that leaves the fewest events out.
  [[nodiscard]] std::optional<Position> next_match() const {
    for (std::size_t skipped = 0; skipped <= kLookahead; ++skipped) {
      std::optional<Position> best;
      for (std::size_t of_golden = 0; of_golden <= skipped; ++of_golden) {
        const Position at{e_ + of_golden, a_ + skipped - of_golden};
        if (!pairable(at) || has_rival(at)) continue;
        if (!best || surprise(at) < surprise(*best)) best = at;
      }
      if (best) return best;
    }
    return std::nullopt;
  }

  const Stream& expected_;
  const Stream& actual_;
  const ShiftHint& hint_;
  std::size_t e_{};
  std::size_t a_{};
  sim::Ticks last_shift_{};
};

/// Joins an event that is gone and one that is new, if they differ only in what they carry: a key's
/// arguments, or what a blend is called.
void pair_leftovers(std::vector<EventPair>& pairs, const ShiftHint& hint) {
  using Slot = std::tuple<std::string_view, std::string_view, bool, sim::Ticks>;
  const auto slot_of = [](const TraceEvent& event, sim::Ticks tick) {
    return Slot{event.owner.text(), event.name.text(), event.type == sim::EventType::NotifyEnd,
                tick};
  };
  const auto carries = [](const TraceEvent& event) {
    return sim::is_key(event.type) || event.type == sim::EventType::Blend;
  };
  std::multimap<Slot, EventPair*> fresh;
  for (EventPair& pair : pairs) {
    if (pair.expected != nullptr || !carries(pair.actual->event)) continue;
    fresh.emplace(slot_of(pair.actual->event, pair.actual->tick), &pair);
  }
  for (EventPair& pair : pairs) {
    if (fresh.empty() || pair.expected == nullptr || pair.actual != nullptr) continue;
    const sim::Ticks tick = pair.expected->tick;
    for (const sim::Ticks due : {tick + hint(tick), tick}) {
      const Slot slot = slot_of(pair.expected->event, due);
      const auto heir = fresh.lower_bound(slot);
      if (heir == fresh.end() || heir->first != slot) continue;
      pair.actual = std::exchange(heir->second->actual, nullptr);
      fresh.erase(heir);
      break;
    }
  }
  std::erase_if(pairs, [](const EventPair& pair) {
    return pair.expected == nullptr && pair.actual == nullptr;
  });
}

}  // namespace

std::vector<EventPair> align_events(const Evidence& evidence, bool (*wanted)(sim::EventType),
                                    const ShiftHint& hint) {
  using StreamKey = std::tuple<std::array<std::string_view, 4>, bool>;
  std::map<StreamKey, std::array<Stream, 2>> streams;
  for (const Side side : kSides) {
    for (const LoggedEvent& logged : evidence.of(side).events) {
      const TraceEvent& event = logged.event;
      if (!wanted(event.type)) continue;
      const Name own = event.type == sim::EventType::Blend ? event.blend->id
                       : sim::is_key(event.type)           ? event.name
                                                           : Name();
      const StreamKey key{{event.owner.text(), own.text(), event.target.text(), event.args.text()},
                          event.type == sim::EventType::NotifyEnd};
      streams[key][static_cast<std::size_t>(side)].push_back(&logged);
    }
  }

  std::vector<EventPair> pairs;
  for (const auto& [key, sides] : streams) StreamAligner(sides[0], sides[1], hint).align(pairs);
  pair_leftovers(pairs, hint);
  // Within a tick, the run's own order puts parents before children.
  const auto order = [&](const EventPair& pair) {
    return std::pair(pair.first_tick(), pair.actual != nullptr
                                            ? pair.actual - evidence.actual.events.data()
                                            : pair.expected - evidence.expected.events.data());
  };
  std::stable_sort(pairs.begin(), pairs.end(),
                   [&](const EventPair& a, const EventPair& b) { return order(a) < order(b); });
  return pairs;
}

}  // namespace gaitkeeper::runner::golden
