#include "runner/check/coverage/coverage.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

namespace gaitkeeper::runner {
namespace {

std::string count_text(const CoverageCount& count) {
  // Rounded down, so that 100% means all.
  return fmt::format("{}/{} ({:.0f}%)", count.reached, count.total, std::floor(count.percent()));
}

/// A clip that nothing plays is not part of the graph: a model file often has dozens.
std::vector<bool> clips_in_use(const GraphCoverage& coverage) {
  const sim::Catalog& catalog = coverage.model()->catalog();
  std::vector<bool> used(catalog.clips.size(), catalog.engine == sim::Engine::Native);
  for (const sim::MachineInfo& machine : catalog.machines) {
    for (const sim::StateInfo& state : machine.states) {
      for (const sim::Index clip : state.clips) used[clip] = true;
    }
  }
  for (sim::Index clip = 0; clip < sim::count(used); ++clip)
    used[clip] = used[clip] || coverage.has_clip(clip);
  return used;
}

CoverageReport report_of(const GraphCoverage& coverage) {
  const sim::Catalog& catalog = coverage.model()->catalog();
  CoverageReport report{catalog.source.file, {}, {}, {}};
  for (sim::Index m = 0; m < sim::count(catalog.machines); ++m) {
    const sim::MachineInfo& machine = catalog.machines[m];
    for (sim::Index s = 0; s < sim::count(machine.states); ++s) {
      const sim::StateInfo& state = machine.states[s];
      if (!state.junction)
        report.states.push_back(
            {machine.name + ": " + state.name, state.source, coverage.has_state(m, s)});
    }
    for (sim::Index t = 0; t < sim::count(machine.transitions); ++t) {
      if (machine.transitions[t].disabled) continue;
      report.transitions.push_back({transition_name(machine, t), machine.transitions[t].source,
                                    coverage.has_transition(m, t)});
    }
  }
  const std::vector<bool> used = clips_in_use(coverage);
  for (sim::Index c = 0; c < sim::count(catalog.clips); ++c) {
    const sim::Clip& clip = catalog.clips[c];
    for (sim::Index k = 0; used[c] && k < sim::count(clip.notifies); ++k) {
      const sim::Notify& key = clip.notifies[k];
      report.notifies.push_back(
          {fmt::format("{}: {} at {:g} s", clip.name, catalog.notifies[key.name], key.at),
           key.source.file.empty() ? clip.source : key.source, coverage.has_notify(c, k)});
    }
  }
  return report;
}

/// What several graphs include from one file is one item.
std::string identity_of(const CoverageItem& item) {
  return to_string(item.source) + ' ' + item.name;
}

std::map<std::string, bool> distinct_items(const std::vector<CoverageReport>& reports) {
  std::map<std::string, bool> reached;
  for (const CoverageReport& report : reports) {
    for (const auto* items : {&report.states, &report.transitions, &report.notifies}) {
      for (const CoverageItem& item : *items) reached[identity_of(item)] |= item.reached;
    }
  }
  return reached;
}

}  // namespace

std::string transition_name(const sim::MachineInfo& machine, sim::Index transition) {
  const sim::TransitionInfo& edge = machine.transitions[transition];
  return fmt::format("{}: {} -> {}{}", machine.name, machine.states[edge.from].name,
                     machine.states[edge.to].name, edge.id.empty() ? "" : " (" + edge.id + ")");
}

GraphCoverage::GraphCoverage(std::shared_ptr<const sim::Model> model) : model_(std::move(model)) {
  const sim::Catalog& catalog = model_->catalog();
  sim::Index size = sim::count(catalog.clips);
  for (const sim::MachineInfo& machine : catalog.machines) {
    first_state_.push_back(size);
    first_transition_.push_back(size + sim::count(machine.states));
    size = first_transition_.back() + sim::count(machine.transitions);
  }
  for (const sim::Clip& clip : catalog.clips) {
    first_notify_.push_back(size);
    size += sim::count(clip.notifies);
  }
  reached_.resize(size);
}

void GraphCoverage::observe(const sim::Frame& frame) {
  const auto reach = [&](const std::vector<sim::Index>& firsts, sim::Index owner, sim::Index item) {
    if (owner != sim::kNone && item != sim::kNone) reached_[firsts[owner] + item] = 1;
  };
  for (sim::Index m = 0; m < sim::count(frame.machines); ++m)
    reach(first_state_, m, frame.machines[m].state);
  for (const sim::ClipFrame& playing : frame.clips) reached_[playing.clip] = 1;
  for (const sim::Remark& remark : frame.remarks) {
    if (remark.type == sim::RemarkType::EdgeTaken)
      reach(first_transition_, remark.machine, remark.transition);
  }
  for (const sim::Event& event : frame.events) {
    if (event.type == sim::EventType::Transition) {
      reach(first_state_, event.machine, event.from);
      reach(first_state_, event.machine, event.to);
    } else if (event.type == sim::EventType::Notify || event.type == sim::EventType::NotifyBegin) {
      reach(first_notify_, event.clip, event.key);
    }
  }
}

void GraphCoverage::merge(const GraphCoverage& other) {
  for (std::size_t i = 0; i < reached_.size(); ++i) reached_[i] |= other.reached_[i];
}

bool GraphCoverage::has_state(sim::Index machine, sim::Index state) const {
  return reached_[first_state_[machine] + state] != 0;
}

bool GraphCoverage::has_transition(sim::Index machine, sim::Index transition) const {
  return reached_[first_transition_[machine] + transition] != 0;
}

bool GraphCoverage::has_clip(sim::Index clip) const { return reached_[clip] != 0; }

bool GraphCoverage::has_notify(sim::Index clip, sim::Index key) const {
  return reached_[first_notify_[clip] + key] != 0;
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
  std::vector<CoverageReport> reports;
  reports.reserve(graphs.size());
  for (const GraphCoverage* graph : graphs) reports.push_back(report_of(*graph));
  const std::map<std::string, bool> reached = distinct_items(reports);
  for (CoverageReport& report : reports) {
    for (auto* items : {&report.states, &report.transitions, &report.notifies}) {
      for (CoverageItem& item : *items) item.reached = reached.at(identity_of(item));
    }
  }
  return reports;
}

CoverageCount Coverage::total() const {
  CoverageCount total;
  for (const auto& [identity, reached] : distinct_items(reports()))
    total = {total.reached + (reached ? 1 : 0), total.total + 1};
  return total;
}

std::string Coverage::to_text() const {
  std::string text;
  std::set<std::string> listed;
  for (const CoverageReport& report : reports()) {
    std::string counts;
    std::string missed;
    const auto add = [&](const std::vector<CoverageItem>& items, std::string_view kind,
                         std::string_view fate) {
      if (items.empty()) return;
      counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", kind, count_text(tally(items)));
      for (const CoverageItem& item : items) {
        if (item.reached || !listed.insert(identity_of(item)).second) continue;
        missed += fmt::format("  {:<14} {}  ({})\n", fate, item.name, to_string(item.source));
      }
    };
    add(report.states, "states", "never entered");
    add(report.transitions, "transitions", "never taken");
    add(report.notifies, "notifies", "never fired");
    text += fmt::format("{}: {}\n{}", report.graph, counts.empty() ? "nothing to cover" : counts,
                        missed);
  }
  return text + fmt::format("Coverage: {}\n", count_text(total()));
}

}  // namespace gaitkeeper::runner
