#include "runner/check/explore/clues.h"

#include "sim/expr/syntax.h"

namespace gaitkeeper::runner::explore {
namespace {

/// Each combination of terms is worth a snapshot.
constexpr std::size_t kMostTerms = 8;
/// Each is evaluated in every tick until its transition is taken.
constexpr std::size_t kMostClues = 200;

void add_terms(Clue& clue, const Scenario& scenario, const std::string& text, bool wanted) {
  using sim::expr::Form;
  if (text.empty() || clue.terms.size() == kMostTerms) return;
  try {
    const sim::expr::Syntax syntax = sim::expr::parse_expression({text, {}});
    const bool negates = syntax.form == Form::Unary && syntax.text == "not";
    const bool joins = syntax.form == Form::Binary && (syntax.text == "and" || syntax.text == "or");
    if (!negates && !joins) {
      clue.terms.push_back(
          {std::make_shared<const Condition>(sim::expr::Text{text, {}}, scenario), wanted});
      return;
    }
    for (const sim::expr::Syntax& part : syntax.children)
      add_terms(clue, scenario, text.substr(part.begin, part.end - part.begin), wanted != negates);
  } catch (const sim::InputError&) {
    return;  // A rule may read more than a frame holds.
  }
}

}  // namespace

std::vector<Clue> find_clues(const Scenario& scenario) {
  std::vector<Clue> clues;
  for (const Expectation& claim : scenario.expectations) {
    Clue clue{{}, sim::kNone, sim::count(clues)};
    if (claim.trigger) add_terms(clue, scenario, claim.trigger->text(), true);
    if (claim.condition)
      add_terms(clue, scenario, claim.condition->text(), claim.kind == ExpectationKind::Never);
    clues.push_back(std::move(clue));
  }
  const std::vector<sim::MachineInfo>& machines = scenario.catalog().machines;
  for (sim::Index m = 0; m < sim::count(machines); ++m) {
    for (sim::Index t = 0; t < sim::count(machines[m].transitions) && clues.size() < kMostClues;
         ++t) {
      Clue clue{{}, m, t};
      add_terms(clue, scenario, machines[m].transitions[t].rule, true);
      if (!clue.terms.empty()) clues.push_back(std::move(clue));
    }
  }
  return clues;
}

ClueWatch::ClueWatch(const Clue& clue) : clue_(&clue) {
  for (const Clue::Term& term : clue.terms) watches_.emplace_back(*term.condition);
}

std::uint32_t ClueWatch::observe(const sim::Frame& frame, const sim::Controls& controls) {
  std::uint32_t met = 0;
  for (std::size_t i = 0; i < watches_.size(); ++i) {
    try {
      watches_[i].enter(frame, controls);
      if (watches_[i].holds() == clue_->terms[i].wanted) met |= 1U << i;
      watches_[i].leave();
    } catch (const sim::InputError&) {
      continue;  // Without the terms that guard it, it may divide by zero.
    }
  }
  return met;
}

}  // namespace gaitkeeper::runner::explore
