#include <algorithm>

#include "runner/check/explore/simulation.h"

namespace gaitkeeper::runner::explore {
namespace {

/// The ticks that shrinking one witness may replay.
constexpr sim::Ticks kShrinkBudget = 400'000;

class Shrinker {
 public:
  Shrinker(const SearchSpace& space, Witness witness) : space_(space), best_(std::move(witness)) {}

  Witness run() && {
    for (bool smaller = true; smaller && spent_ < kShrinkBudget;) {
      const std::pair before(best_.actions.size(), best_.ticks);
      drop_inputs();
      drop_runs();
      drop_pairs();
      close_gaps();
      smaller = std::pair(best_.actions.size(), best_.ticks) < before;
    }
    round_values();
    return std::move(best_);
  }

 private:
  /// With fewer actions it may take a little longer to get there.
  bool attempt(Actions actions, bool may_take_longer = false) {
    if (spent_ >= kShrinkBudget) return false;
    const sim::Ticks slack = may_take_longer ? sim::tick_at(0.5, space_.scenario.rate) : 0;
    const sim::Ticks ticks = std::max(best_.ticks, std::min(best_.ticks + slack, space_.horizon));
    std::optional<Witness> found = replay(space_, std::move(actions), ticks, best_.observation);
    spent_ += found ? found->ticks : ticks;
    if (found) best_ = std::move(*found);
    return found.has_value();
  }

  template <typename Unwanted>
  bool attempt_without(const Unwanted& unwanted) {
    Actions kept;
    for (std::size_t i = 0; i < best_.actions.size(); ++i) {
      if (best_.actions[i].pinned || !unwanted(i)) kept.push_back(best_.actions[i]);
    }
    return kept.size() < best_.actions.size() && attempt(std::move(kept), true);
  }

  void drop_inputs() {
    for (sim::Index input = 0; input < sim::count(space_.inputs.all); ++input) {
      attempt_without([&](std::size_t i) { return best_.actions[i].input == input; });
    }
  }

  void drop_runs() {
    for (std::size_t size = best_.actions.size(); size > 0; size = size == 1 ? 0 : (size + 1) / 2) {
      for (std::size_t first = 0; first < best_.actions.size() && spent_ < kShrinkBudget;) {
        if (!attempt_without([&](std::size_t i) { return i >= first && i < first + size; }))
          first += size;
      }
    }
  }

  /// A press and its release can only go together.
  void drop_pairs() {
    for (std::size_t first = 0; first < best_.actions.size() && spent_ < kShrinkBudget; ++first) {
      std::size_t second = first + 1;
      while (second < best_.actions.size() &&
             best_.actions[second].input != best_.actions[first].input)
        ++second;
      if (second < best_.actions.size())
        attempt_without([&](std::size_t i) { return i == first || i == second; });
    }
  }

  /// Brings each action forward, and all that follow with it.
  void close_gaps() {
    for (std::size_t first = 0; first < best_.actions.size() && spent_ < kShrinkBudget; ++first) {
      const auto gap = [&] {
        if (first >= best_.actions.size()) return sim::Ticks{0};
        return best_.actions[first].at - (first == 0 ? 0 : best_.actions[first - 1].at);
      };
      for (sim::Ticks step = gap(); step > 0; step = std::min(step, gap())) {
        Actions sooner = best_.actions;
        for (Action& action : std::span(sooner).subspan(first)) action.at -= step;
        if (!attempt(std::move(sooner))) step /= 2;
      }
    }
  }

  void round_values() {
    for (std::size_t i = 0; i < best_.actions.size() && spent_ < kShrinkBudget; ++i) {
      const Action action = best_.actions[i];
      const SearchInput& input = space_.inputs.all[action.input];
      if (action.pinned || input.ranged == sim::ValueKind::Null ||
          action.value.kind == sim::ValueKind::Text)
        continue;
      for (int places = 0; places < 3; ++places) {
        sim::Value value = action.value;
        for (int part = 0; part < 3; ++part) value.data[part] = rounded(value.data[part], places);
        if (value == action.value) break;
        const double size = input.kind == InputType::Move ? sim::length(value.data) : value.data.x;
        const auto allowed = [&](double part) {
          return part >= input.lowest && part <= input.highest;
        };
        if (!allowed(size) ||
            (input.kind == InputType::Set && value.is_vector() && !allowed(value.data.y)))
          continue;
        Actions rounder = best_.actions;
        rounder[i].value = value;
        if (attempt(std::move(rounder))) break;
      }
    }
  }

  const SearchSpace& space_;
  Witness best_;
  sim::Ticks spent_{};
};

}  // namespace

Witness shrink(const SearchSpace& space, Witness witness) {
  return Shrinker(space, std::move(witness)).run();
}

}  // namespace gaitkeeper::runner::explore
