#include "runner/check/explore/trial.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace gaitkeeper::runner::explore {
namespace {

constexpr std::size_t kMostFootholdsATrial = 12;

std::uint64_t mixed(std::uint64_t hash, std::int64_t part) {
  return sim::Random(hash ^ static_cast<std::uint64_t>(part) * 0x9e3779b97f4a7c15U).bits();
}

/// Small whole numbers are told apart, since they may count something; the rest by magnitude.
std::int64_t bucket_of(const sim::Value& value) {
  const double number = value.is_vector() ? 0 : value.data.x;
  const bool counts = std::abs(number) <= 32 && number == std::floor(number);
  if (counts || value.kind == sim::ValueKind::Text) return static_cast<std::int64_t>(number);
  const auto size = static_cast<std::uint64_t>(std::min(std::abs(number), 1e6));
  return (100 + static_cast<std::int64_t>(std::bit_width(size))) * (number < 0 ? -1 : 1);
}

class Trial {
 public:
  Trial(const Ground& ground, const Knowledge& knowledge, const TrialPlan& plan)
      : ground_(ground),
        knowledge_(knowledge),
        plan_(plan),
        random_(plan.seed),
        rig_(*plan.start->rig),
        actions_(plan.start->actions),
        entered_(plan.start->entered),
        seen_(knowledge.features),
        nearness_(ground.clues.size()) {
    for (sim::Index i = 0; i < sim::count(ground.clues); ++i) {
      if (!knowledge.has_solved(ground.clues[i])) open_clues_.emplace_back(i, ground.clues[i]);
    }
  }

  TrialResult run() && {
    const sim::Ticks start = rig_.next_tick();
    if (plan_.as_given) {
      play_given();
    } else if (!plan_.last_resort && (ground_.levers.varied.empty() || random_.chance(0.1))) {
      wait();
    } else {
      fiddle();
    }
    result_.ticks = rig_.next_tick() - start;
    return std::move(result_);
  }

 private:
  [[nodiscard]] sim::Ticks ticks_in(double seconds) const {
    return sim::tick_at(seconds, ground_.scenario.rate);
  }
  [[nodiscard]] bool can_go_on() const {
    return !rig_.stopped() && rig_.next_tick() < ground_.horizon;
  }

  void pull(const Action& action) {
    actions_.push_back(action);
    rig_.pull(action);
  }

  void pull_at_random(sim::Index lever) {
    pull({rig_.next_tick(), lever,
          draw_value(ground_.levers.all[lever], rig_.value_of(lever), random_)});
  }

  void hold(sim::Ticks ticks) {
    for (const sim::Ticks end = rig_.next_tick() + ticks; can_go_on() && rig_.next_tick() < end;)
      step();
  }

  void play_given() {
    for (const Action& action : ground_.levers.given) {
      hold(action.at - rig_.next_tick());
      pull(action);
    }
    hold(ground_.scenario.ticks - rig_.next_tick());
  }

  /// Timers and clip ends need quiet, often with hands off everything.
  void wait() {
    if (random_.chance(0.6)) {
      for (const sim::Index index : ground_.levers.varied) {
        const Lever& lever = ground_.levers.all[index];
        const sim::Value& rest = lever.command.value;
        const bool listed = std::find(lever.favourites.begin(), lever.favourites.end(), rest) !=
                            lever.favourites.end();
        const bool may_rest = listed || (lever.kind == LeverKind::Move && lever.lowest == 0 &&
                                         lever.favourites.empty());
        if (may_rest && lever.kind != LeverKind::Yaw && rig_.value_of(index) != rest)
          pull({rig_.next_tick(), index, rest});
      }
    }
    hold(random_.chance(0.25) ? ground_.horizon : ticks_in(3));
  }

  /// A few levers at one tempo: all of them at once would keep each other's states away.
  void fiddle() {
    const std::vector<sim::Index>& varied = ground_.levers.varied;
    std::vector<sim::Index> hands = plan_.focus;
    if (plan_.last_resort) hands.push_back(Levers::kHitch);
    for (int i = random_.below(4) + (hands.empty() ? 1 : 0); i > 0 && !varied.empty(); --i) {
      const bool stick = varied[0] == InputChannel::kMove && random_.chance(0.3);
      hands.push_back(varied[stick ? 0 : random_.below(sim::count(varied))]);
    }
    constexpr std::array kLongestGaps{0.0, 0.05, 0.15, 0.4, 0.4, 1.2};
    const double longest_gap = kLongestGaps[random_.below(kLongestGaps.size())];
    if (random_.chance(0.3)) hold(ticks_in(random_.between(0, 0.5)));
    for (int moves = 2 + random_.below(longest_gap < 0.1 ? 30 : 6); moves > 0 && can_go_on();
         --moves) {
      const sim::Index chosen = hands[random_.below(sim::count(hands))];
      const bool together = random_.chance(0.4);
      for (auto hand = hands.begin(); hand != hands.end(); ++hand) {
        const bool repeated = std::find(hands.begin(), hand, *hand) != hand;
        if (!repeated && (*hand == chosen || (together && random_.chance(0.6))))
          pull_at_random(*hand);
      }
      hold(1 + ticks_in(random_.between(0, longest_gap)));
    }
    hold(ticks_in(random_.between(0, 0.5)));
  }

  [[nodiscard]] bool counts(const Sighting& sighting) const {
    if (!plan_.last_resort) return knowledge_.wants(sighting, rig_.next_tick());
    return sighting.quarry == Quarry::Transition &&
           knowledge_.transitions[sighting.machine][sighting.index].ticks == 0;
  }

  void step() {
    for (const Sighting& sighting : rig_.step()) {
      const auto shown = [&](const Witness& witness) { return witness.sighting.shows(sighting); };
      if (!counts(sighting) ||
          std::any_of(result_.witnesses.begin(), result_.witnesses.end(), shown)) {
        continue;
      }
      result_.witnesses.push_back({sighting, actions_, rig_.next_tick()});
    }
    if (!can_go_on() || plan_.last_resort) return;
    note_features(rig_.frame());
    note_clues(rig_.frame());
    if (fresh_.empty()) return;
    // A long run of news keeps its latest, which lie furthest in.
    if (result_.footholds.size() == kMostFootholdsATrial && !plan_.as_given) {
      result_.footholds.erase(result_.footholds.begin() + kMostFootholdsATrial / 2);
    }
    result_.footholds.push_back({std::make_shared<const Rig>(rig_), actions_, entered_,
                                 std::exchange(fresh_, {}), nearness_});
  }

  void note(std::uint64_t hash) {
    const auto feature = static_cast<Feature>(hash % seen_.size());
    if (seen_[feature]) return;
    seen_[feature] = true;
    fresh_.push_back(feature);
  }

  void note_features(const sim::Frame& frame) {
    for (const sim::Remark& remark : frame.remarks) {
      if (remark.type != sim::RemarkType::EdgeTaken) continue;
      entered_[remark.machine] = frame.tick;
      note(mixed(mixed(mixed(1, remark.machine), remark.transition), frame.depth()));
    }
    const std::int64_t pace =
        bucket_of(sim::Value::number(sim::length(frame.movement.velocity) / 50 + 0.5));
    std::uint64_t states = 2;
    for (sim::Index i = 0; i < sim::count(frame.machines); ++i) {
      if (frame.machines[i].state == sim::kNone) entered_[i] = frame.tick;
      const std::uint64_t state = mixed(mixed(3, i), frame.machines[i].state);
      const auto stay = static_cast<std::uint64_t>(frame.tick - entered_[i]);
      note(mixed(state, static_cast<std::int64_t>(std::bit_width(stay / 4))));
      note(mixed(state, 1000 + pace));
      states = mixed(states, frame.machines[i].state);
    }
    note(states);
    note(mixed(4, sim::count(frame.clips)));
    for (const sim::ClipFrame& playing : frame.clips) note(mixed(5, playing.clip));
    const std::vector<sim::VariableInfo>& variables = ground_.scenario.catalog().variables;
    for (sim::Index i = 0; i < sim::count(variables); ++i) {
      if (!variables[i].settable) note(mixed(mixed(6, i), bucket_of(frame.variables[i])));
    }
  }

  void note_clues(const sim::Frame& frame) {
    for (auto& [index, watch] : open_clues_) {
      const Clue& clue = ground_.clues[index];
      const std::uint32_t met = watch.observe(frame, rig_.controls());
      nearness_[index] = std::popcount(met);
      note(mixed(mixed(7, index), met));
      if (frame.machines.empty()) continue;
      // Terms that are hard to meet must then be carried to the state that needs them.
      const sim::Index machine = clue.machine == sim::kNone ? 0 : clue.machine;
      note(mixed(mixed(mixed(8, index), nearness_[index]), frame.machines[machine].state));
    }
  }

  const Ground& ground_;
  const Knowledge& knowledge_;
  const TrialPlan& plan_;
  sim::Random random_;
  Rig rig_;
  Actions actions_;
  std::vector<sim::Ticks> entered_;
  FeatureSet seen_;
  std::vector<Feature> fresh_;
  std::vector<std::pair<sim::Index, ClueWatch>> open_clues_;
  std::vector<int> nearness_;
  TrialResult result_;
};

}  // namespace

bool Knowledge::has_solved(const Clue& clue) const {
  if (clue.machine != sim::kNone) return transitions[clue.machine][clue.index].ticks > 0;
  return std::any_of(witnesses.begin(), witnesses.end(), [&](const Witness& known) {
    return known.sighting.quarry == Quarry::Expectation && known.sighting.index == clue.index;
  });
}

bool Knowledge::wants(const Sighting& sighting, sim::Ticks ticks) const {
  if (sighting.quarry == Quarry::Transition) {
    const sim::Ticks known = transitions[sighting.machine][sighting.index].ticks;
    return known == 0 || ticks < known;
  }
  if (sighting.quarry == Quarry::Depth) {
    return sighting.index > deepest.sighting.index ||
           (sighting.index == deepest.sighting.index && ticks < deepest.ticks);
  }
  return std::none_of(witnesses.begin(), witnesses.end(), [&](const Witness& known) {
    return known.ticks <= ticks && sighting.shows(known.sighting);
  });
}

void Knowledge::learn(Witness witness) {
  const Sighting& sighting = witness.sighting;
  if (!wants(sighting, witness.ticks)) return;
  if (sighting.quarry == Quarry::Transition) {
    transitions[sighting.machine][sighting.index] = std::move(witness);
  } else if (sighting.quarry == Quarry::Depth) {
    deepest = std::move(witness);
  } else {
    const auto known = std::find_if(witnesses.begin(), witnesses.end(), [&](const Witness& other) {
      return sighting.shows(other.sighting);
    });
    (known == witnesses.end() ? witnesses.emplace_back() : *known) = std::move(witness);
  }
}

TrialResult run_trial(const Ground& ground, const Knowledge& knowledge, const TrialPlan& plan) {
  return Trial(ground, knowledge, plan).run();
}

}  // namespace gaitkeeper::runner::explore
