#include "runner/check/coverage/coverage.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

namespace gaitkeeper::runner {
namespace {

std::string count_text(const CoverageCount& count) {
  // Rounded down, so that 100% means all.
  return fmt::format("{}/{} ({:.0f}%)", count.reached, count.total, std::floor(count.percent()));
}

/// What several graphs include from one file is one goal. Twins within a graph are numbered, since
/// two keys may share a name, a time and a line.
using GoalIdentity = std::tuple<GoalKind, sim::Source, std::string, int>;

std::vector<GoalIdentity> identities_of(const GraphCoverage& graph) {
  std::map<GoalIdentity, int> twins;
  std::vector<GoalIdentity> identities;
  for (const CoverageGoal& goal : graph.goals().all()) {
    GoalIdentity identity{goal.kind, goal.source, goal.name, 0};
    const int earlier = twins[identity]++;
    std::get<int>(identity) = earlier;
    identities.push_back(std::move(identity));
  }
  return identities;
}

std::map<GoalIdentity, bool> distinct_goals(const std::vector<GraphCoverage>& graphs) {
  std::map<GoalIdentity, bool> reached;
  for (const GraphCoverage& graph : graphs) {
    const std::vector<GoalIdentity> identities = identities_of(graph);
    for (sim::Index i = 0; i < sim::count(identities); ++i) reached[identities[i]] |= graph.has(i);
  }
  return reached;
}

CoverageReport report_of(const GraphCoverage& graph, const std::map<GoalIdentity, bool>& reached) {
  CoverageReport report{graph.model()->catalog().source.file, {}};
  const std::vector<GoalIdentity> identities = identities_of(graph);
  for (std::size_t i = 0; i < identities.size(); ++i) {
    const CoverageGoal& goal = graph.goals().all()[i];
    if (report.sections.empty() || report.sections.back().kind != goal.kind)
      report.sections.push_back({goal.kind, {}});
    report.sections.back().items.push_back({goal.name, goal.source, reached.at(identities[i])});
  }
  return report;
}

}  // namespace

GraphCoverage::GraphCoverage(std::shared_ptr<const sim::Model> model)
    : model_(std::move(model)),
      goals_(std::make_shared<const CoverageGoals>(model_->catalog())),
      reached_(goals_->all().size()) {}

void GraphCoverage::observe(const sim::Frame& frame) {
  goals_->for_each_reached(frame, [&](sim::Index goal) { reached_[goal] = 1; });
}

void GraphCoverage::merge(const GraphCoverage& other) {
  for (std::size_t i = 0; i < reached_.size(); ++i) reached_[i] |= other.reached_[i];
}

CoverageCount tally(const std::vector<CoverageItem>& items) {
  const auto reached = std::count_if(items.begin(), items.end(),
                                     [](const CoverageItem& item) { return item.reached; });
  return {static_cast<int>(reached), sim::count(items)};
}

void Coverage::add(const GraphCoverage& run) {
  for (GraphCoverage& graph : graphs_) {
    if (graph.model() != run.model()) continue;
    graph.merge(run);
    return;
  }
  graphs_.push_back(run);
}

std::vector<CoverageReport> Coverage::reports() const {
  std::vector<const GraphCoverage*> graphs;
  graphs.reserve(graphs_.size());
  for (const GraphCoverage& graph : graphs_) graphs.push_back(&graph);
  const auto place = [](const GraphCoverage* graph) {
    const sim::Source& source = graph->model()->catalog().source;
    return std::tie(source.file, source.line);
  };
  std::stable_sort(graphs.begin(), graphs.end(),
                   [&](const auto* a, const auto* b) { return place(a) < place(b); });
  const std::map<GoalIdentity, bool> reached = distinct_goals(graphs_);
  std::vector<CoverageReport> reports;
  reports.reserve(graphs.size());
  for (const GraphCoverage* graph : graphs) reports.push_back(report_of(*graph, reached));
  return reports;
}

CoverageCount Coverage::total() const {
  CoverageCount total;
  for (const auto& [identity, reached] : distinct_goals(graphs_))
    total = {total.reached + (reached ? 1 : 0), total.total + 1};
  return total;
}

std::string Coverage::to_text() const {
  std::string text;
  std::map<std::string, const CoverageReport*> listed_under;
  const std::vector<CoverageReport> all = reports();
  for (const CoverageReport& report : all) {
    std::string counts;
    std::string missed;
    for (const auto& [kind, items] : report.sections) {
      counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", traits_of(kind).plural,
                            count_text(tally(items)));
      for (const CoverageItem& item : items) {
        if (item.reached) continue;
        const std::string line = fmt::format("  {:<14} {}  ({})\n", traits_of(kind).missed,
                                             item.name, to_string(item.source));
        if (listed_under.try_emplace(line, &report).first->second == &report) missed += line;
      }
    }
    text += fmt::format("{}: {}\n{}", report.graph, counts.empty() ? "nothing to cover" : counts,
                        missed);
  }
  return text + fmt::format("Coverage: {}\n", count_text(total()));
}

}  // namespace gaitkeeper::runner
