#include "runner/check/explore/explore.h"

#include <algorithm>
#include <map>

#include "runner/check/explore/trial.h"
#include "runner/scenario/condition.h"
#include "runner/system/parallel.h"

namespace gaitkeeper::runner::explore {
namespace {

/// Trials of one round see the same knowledge, so threads cannot change the result.
constexpr std::size_t kTrialsARound = 32;
constexpr std::size_t kMostFootholds = 2000;
constexpr sim::Ticks kStallTicks = 100'000;
constexpr int kMostFindingsOfACode = 3;
constexpr double kDefaultHorizon = 30;
constexpr double kLongestDefaultHorizon = 120;

bool is_invariant(const Expectation& expectation) {
  const ExpectationKind kind = expectation.kind;
  const bool universal = kind == ExpectationKind::Always || kind == ExpectationKind::Never ||
                         kind == ExpectationKind::After || kind == ExpectationKind::MinStay;
  return universal && expectation.first == 0 && expectation.last == Expectation::kUnbounded;
}

Ground ground_for(const Scenario& scenario, const Options& options) {
  Ground ground{scenario, {}, options.goals, 0};
  std::erase_if(ground.scenario.expectations, [&](const Expectation& e) {
    return !options.goals.expectations || !is_invariant(e);
  });
  const double own = sim::to_seconds(scenario.ticks, scenario.rate);
  const double seconds =
      options.horizon.value_or(std::clamp(own, kDefaultHorizon, kLongestDefaultHorizon));
  ground.horizon = std::max<sim::Ticks>(sim::tick_at(seconds, scenario.rate), 1);
  ground.levers = find_levers(ground.scenario, ground.horizon);
  ground.clues = find_clues(ground.scenario);
  return ground;
}

int count_invariants(const Scenario& scenario) {
  const BudgetSettings& budget = scenario.settings.budget;
  const auto claims =
      std::count_if(scenario.expectations.begin(), scenario.expectations.end(), is_invariant);
  return static_cast<int>(claims) + (budget.depth ? 1 : 0) + (budget.active_clips ? 1 : 0);
}

class Search {
 public:
  Search(const Ground& ground, const Options& options)
      : ground_(ground),
        catalog_(ground.scenario.catalog()),
        options_(options),
        random_(options.seed) {
    for (sim::Index m = 0; m < sim::count(catalog_.machines); ++m) {
      const sim::MachineInfo& machine = catalog_.machines[m];
      knowledge_.transitions.emplace_back(machine.transitions.size());
      for (sim::Index t = 0; t < sim::count(machine.transitions); ++t) {
        if (!machine.transitions[t].disabled) edges_.emplace_back(m, t);
      }
    }
    const Foothold spawned{std::make_shared<const Rig>(ground),
                           {},
                           std::vector<sim::Ticks>(catalog_.machines.size()),
                           {}};
    auto prepared = std::make_shared<Rig>(ground);
    footholds_.push_back({prepared, {}, spawned.entered, {}});
    for (const Action& action : ground.levers.given) {
      if (!action.pinned) continue;
      prepared->pull(action);
      footholds_[0].actions.push_back(action);
    }
    absorb(run_trial(ground, knowledge_, {&spawned, 0, {}, true}));
  }

  void run() {
    while (ticks_ < options_.budget && !satisfied() &&
           (!options_.on_progress || options_.on_progress(progress()))) {
      std::vector<Edge> untaken = edges_;
      std::erase_if(untaken, [&](const Edge& edge) { return taken(edge); });
      std::vector<TrialPlan> plans(kTrialsARound);
      std::vector<sim::Index> open_clues;
      for (sim::Index i = 0; i < sim::count(ground_.clues); ++i) {
        if (!knowledge_.has_solved(ground_.clues[i])) open_clues.push_back(i);
      }
      for (TrialPlan& plan : plans) plan = make_plan(untaken, open_clues);
      std::vector<TrialResult> results(plans.size());
      parallel_for(plans.size(), options_.jobs,
                   [&](std::size_t i) { results[i] = run_trial(ground_, knowledge_, plans[i]); });
      for (TrialResult& result : results) {
        if (ticks_ + result.ticks > options_.budget) return;
        absorb(std::move(result));
      }
      if (ground_.levers.varied.empty() &&
          ticks_ > 2 * ground_.horizon * static_cast<sim::Ticks>(kTrialsARound))
        return;
    }
  }

  [[nodiscard]] Report report() const {
    Report report;
    report.progress = progress();
    report.invariants = options_.goals.expectations ? count_invariants(ground_.scenario) : 0;
    for (const sim::Index lever : ground_.levers.varied)
      report.varied.push_back(ground_.levers.all[lever].name);
    std::vector<const Witness*> chosen;
    std::map<sim::FindingCode, int> of_code;
    for (const Witness& witness : knowledge_.witnesses) {
      const Sighting& sighting = witness.sighting;
      if (sighting.quarry == Quarry::Expectation && !options_.goals.expectations) continue;
      if (sighting.quarry == Quarry::Finding &&
          ++of_code[sighting.finding.code] > kMostFindingsOfACode) {
        ++report.more_findings;
      } else {
        chosen.push_back(&witness);
      }
    }
    std::stable_sort(chosen.begin(), chosen.end(), [](const Witness* a, const Witness* b) {
      return std::pair(a->sighting.quarry, a->sighting.index) <
             std::pair(b->sighting.quarry, b->sighting.index);
    });
    if (options_.goals.depth && knowledge_.deepest.ticks > 0) chosen.push_back(&knowledge_.deepest);
    for (const Edge& edge : edges_) {
      const sim::MachineInfo& machine = catalog_.machines[edge.first];
      report.transitions.push_back({transition_name(machine, edge.second),
                                    machine.transitions[edge.second].source, taken(edge)});
      if (options_.goals.coverage && taken(edge) && !covered(edge))
        chosen.push_back(&knowledge_.transitions[edge.first][edge.second]);
    }
    report.discoveries.resize(chosen.size());
    parallel_for(chosen.size(), options_.jobs, [&](std::size_t i) {
      report.discoveries[i] = write_up(ground_, shrink(ground_, *chosen[i]), options_.folder);
    });
    return report;
  }

 private:
  using Edge = std::pair<sim::Index, sim::Index>;  ///< A machine and one of its transitions.

  [[nodiscard]] bool taken(const Edge& edge) const {
    return knowledge_.transitions[edge.first][edge.second].ticks > 0;
  }
  [[nodiscard]] bool covered(const Edge& edge) const {
    return options_.covered && options_.covered->has_transition(edge.first, edge.second);
  }

  [[nodiscard]] Progress progress() const {
    const auto reached =
        std::count_if(edges_.begin(), edges_.end(), [&](const Edge& edge) { return taken(edge); });
    return {
        ticks_, {static_cast<int>(reached), sim::count(edges_)}, knowledge_.deepest.sighting.index};
  }

  [[nodiscard]] bool satisfied() const {
    const Goals& goals = options_.goals;
    const auto broken = std::count_if(
        knowledge_.witnesses.begin(), knowledge_.witnesses.end(),
        [](const Witness& witness) { return witness.sighting.quarry == Quarry::Expectation; });
    const auto done = [&](const Edge& edge) { return taken(edge) || covered(edge); };
    return !goals.findings && !goals.depth &&
           (!goals.expectations || broken >= count_invariants(ground_.scenario)) &&
           (!goals.coverage || std::all_of(edges_.begin(), edges_.end(), done));
  }

  void absorb(TrialResult result) {
    ticks_ += std::max<sim::Ticks>(result.ticks, 1);
    for (Witness& witness : result.witnesses) {
      const Sighting& sighting = witness.sighting;
      if (sighting.quarry == Quarry::Transition && !taken({sighting.machine, sighting.index}))
        last_new_transition_ = ticks_;
      knowledge_.learn(std::move(witness));
    }
    for (Foothold& foothold : result.footholds) {
      std::erase_if(foothold.features,
                    [&](Feature feature) { return knowledge_.features[feature]; });
      if (foothold.features.empty()) continue;
      for (const Feature feature : foothold.features) knowledge_.features[feature] = true;
      if (footholds_.size() == kMostFootholds) forget_one();
      footholds_.push_back(std::move(foothold));
    }
  }

  /// Not the start. What it showed becomes news again.
  void forget_one() {
    const auto victim = footholds_.begin() + 1 + random_.below(sim::count(footholds_) - 1);
    for (const Feature feature : victim->features) knowledge_.features[feature] = false;
    footholds_.erase(victim);
  }

  const std::vector<sim::Index>& levers_in(const std::string& rule) {
    const auto [entry, fresh] = levers_by_rule_.try_emplace(rule);
    if (!fresh) return entry->second;
    const std::string text = with_definitions(rule, catalog_);
    for (const sim::Index lever : ground_.levers.varied) {
      if (mentions(text, ground_.levers.all[lever].name)) entry->second.push_back(lever);
    }
    return entry->second;
  }

  /// A state that lasts no time, such as Godot's Start, has no foothold. The last levers pulled
  /// before another of its exits are the way there.
  void borrow_approach(const Edge& edge, std::vector<sim::Index>& focus) {
    const std::vector<sim::TransitionInfo>& siblings = catalog_.machines[edge.first].transitions;
    const Actions* approach = nullptr;
    int candidates = 0;
    for (sim::Index t = 0; t < sim::count(siblings); ++t) {
      if (siblings[t].from != siblings[edge.second].from || !taken({edge.first, t})) continue;
      if (random_.below(++candidates) == 0)
        approach = &knowledge_.transitions[edge.first][t].actions;
    }
    if (approach == nullptr) return;
    for (const Action& action :
         std::span(*approach).last(std::min<std::size_t>(approach->size(), 3))) {
      if (ground_.levers.all[action.lever].varied) focus.push_back(action.lever);
    }
  }

  /// From the edge's own state, with the levers that its rule reads.
  void aim_at(const Edge& edge, TrialPlan& plan) {
    const sim::MachineInfo& machine = catalog_.machines[edge.first];
    const sim::TransitionInfo& transition = machine.transitions[edge.second];
    plan.focus = levers_in(transition.rule + " ; " + machine.states[transition.to].rule);
    for (const sim::Index index : ground_.levers.varied) {
      const Lever& lever = ground_.levers.all[index];
      const bool travels_there = lever.kind == LeverKind::Request &&
                                 lever.command.target == edge.first &&
                                 mentions(lever.name, "to: " + machine.states[transition.to].name);
      if (transition.on_request && travels_there) plan.focus.push_back(index);
    }
    if (random_.chance(0.5)) borrow_approach(edge, plan.focus);
    int candidates = 0;
    for (const Foothold& foothold : std::span(footholds_).subspan(1)) {
      if (foothold.rig->frame().machines[edge.first].state != transition.from) continue;
      if (random_.below(++candidates) == 0) plan.start = &foothold;
    }
  }

  /// From a foothold that meets many of the clue's terms, with the levers of those that it has, or
  /// of a way on from there.
  void follow(sim::Index index, TrialPlan& plan) {
    if (footholds_.size() == 1) return;
    int nearest = -1;
    for (int draws = 1 << random_.below(9); draws > 0; --draws) {
      const Foothold& foothold = footholds_[1 + random_.below(sim::count(footholds_) - 1)];
      if (foothold.nearness[index] <= nearest) continue;
      nearest = foothold.nearness[index];
      plan.start = &foothold;
    }
    const Clue& clue = ground_.clues[index];
    if (random_.chance(0.3)) return;
    if (!clue.terms.empty() && random_.chance(0.5)) {
      for (const Clue::Term& term : clue.terms) {
        const std::vector<sim::Index>& levers = levers_in(term.condition->text());
        if (random_.chance(0.5)) plan.focus.insert(plan.focus.end(), levers.begin(), levers.end());
      }
      return;
    }
    int exits = 0;
    for (const auto& [machine, transition] : edges_) {
      const sim::TransitionInfo& edge = catalog_.machines[machine].transitions[transition];
      if (edge.from == plan.start->rig->frame().machines[machine].state &&
          random_.below(++exits) == 0) {
        plan.focus = levers_in(edge.rule);
      }
    }
  }

  TrialPlan make_plan(const std::vector<Edge>& untaken, const std::vector<sim::Index>& open_clues) {
    const int size = sim::count(footholds_);
    // The newest footholds lie at the frontier; the start gives the shortest witnesses.
    const int choice = random_.below(10);
    const int index = choice == 0  ? 0
                      : choice < 4 ? size - 1 - random_.below(std::min(size, 16))
                                   : random_.below(size);
    TrialPlan plan{&footholds_[index], random_.bits(), {}, false};
    // Transitions that resist for long may be out of reach, and must not starve the other goals.
    const bool stalled = ticks_ - last_new_transition_ > kStallTicks;
    const bool may_hitch = !ground_.levers.all[Levers::kHitch].favourites.empty();
    if (!untaken.empty() && random_.chance(stalled ? 0.3 : 0.6)) {
      aim_at(untaken[random_.below(sim::count(untaken))], plan);
      const bool tried_the_rest = ground_.levers.varied.empty() || ticks_ > options_.budget / 5;
      plan.last_resort = may_hitch && tried_the_rest && random_.chance(0.3);
    } else if (!open_clues.empty() && random_.chance(0.7)) {
      follow(open_clues[random_.below(sim::count(open_clues))], plan);
    }
    return plan;
  }

  const Ground& ground_;
  const sim::Catalog& catalog_;
  const Options& options_;
  sim::Random random_;
  std::vector<Edge> edges_;
  Knowledge knowledge_;
  std::vector<Foothold> footholds_;  ///< The first is the start.
  std::map<std::string, std::vector<sim::Index>> levers_by_rule_;
  sim::Ticks ticks_{};
  sim::Ticks last_new_transition_{};
};

}  // namespace

bool has_invariants(const Scenario& scenario) { return count_invariants(scenario) > 0; }

Report explore(const Scenario& scenario, const Options& options) {
  const Ground ground = ground_for(scenario, options);
  Search search(ground, options);
  search.run();
  return search.report();
}

}  // namespace gaitkeeper::runner::explore
