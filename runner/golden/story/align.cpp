#include "runner/golden/story/align.h"

#include <map>
#include <tuple>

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
    return sim::is_notify(expected.type) || expected.same_as(actual_[at.a]->event);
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

}  // namespace

std::vector<EventPair> align_events(const Evidence& evidence, bool (*wanted)(sim::EventType),
                                    const ShiftHint& hint) {
  using StreamKey = std::tuple<std::string_view, std::string_view, bool>;
  std::map<StreamKey, std::array<Stream, 2>> streams;
  const auto sort_into_streams = [&](const std::vector<LoggedEvent>& events, std::size_t side) {
    for (const LoggedEvent& logged : events) {
      const TraceEvent& event = logged.event;
      if (!wanted(event.type)) continue;
      const StreamKey key{event.owner.text(), sim::is_notify(event.type) ? event.name.text() : "",
                          event.type == sim::EventType::NotifyEnd};
      streams[key][side].push_back(&logged);
    }
  };
  sort_into_streams(evidence.expected_events, 0);
  sort_into_streams(evidence.actual_events, 1);

  std::vector<EventPair> pairs;
  for (const auto& [key, sides] : streams) StreamAligner(sides[0], sides[1], hint).align(pairs);
  // Within a tick, the run's own order puts parents before children.
  const auto order = [&](const EventPair& pair) {
    return std::pair(pair.first_tick(), pair.actual != nullptr
                                            ? pair.actual - evidence.actual_events.data()
                                            : pair.expected - evidence.expected_events.data());
  };
  std::stable_sort(pairs.begin(), pairs.end(),
                   [&](const EventPair& a, const EventPair& b) { return order(a) < order(b); });
  return pairs;
}

}  // namespace gaitkeeper::runner::golden
