#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "runner/scenario/scenario.h"

namespace gaitkeeper::runner {

/// Which of one graph's states, transitions and notifies some runs have reached.
class GraphCoverage {
 public:
  explicit GraphCoverage(std::shared_ptr<const sim::Model> model);

  void observe(const sim::Frame& frame);
  /// Adds other runs of the same model.
  void merge(const GraphCoverage& other);

  [[nodiscard]] const std::shared_ptr<const sim::Model>& model() const { return model_; }
  [[nodiscard]] bool has_state(sim::Index machine, sim::Index state) const;
  [[nodiscard]] bool has_transition(sim::Index machine, sim::Index transition) const;
  [[nodiscard]] bool has_clip(sim::Index clip) const;
  /// Whether one of a clip's notifies has fired.
  [[nodiscard]] bool has_notify(sim::Index clip, sim::Index key) const;

 private:
  std::shared_ptr<const sim::Model> model_;
  /// Where each machine's or clip's flags start in `reached_`, after one for each clip.
  std::vector<sim::Index> first_state_;
  std::vector<sim::Index> first_transition_;
  std::vector<sim::Index> first_notify_;
  std::vector<std::uint8_t> reached_;
};

/// `main: Idle -> Run`, with its `id` if it has one.
[[nodiscard]] std::string transition_name(const sim::MachineInfo& machine, sim::Index transition);

struct CoverageItem {
  std::string name;  ///< `main: Run`, `main: Idle -> Run`, `run: foot_l at 0.05 s`.
  sim::Source source;
  bool reached{};
};

struct CoverageCount {
  int reached{};
  int total{};

  /// 100 when there is nothing to reach.
  [[nodiscard]] double percent() const { return total == 0 ? 100 : 100.0 * reached / total; }
};

[[nodiscard]] CoverageCount tally(const std::vector<CoverageItem>& items);

struct CoverageReport {
  std::string graph;  ///< Its file.
  std::vector<CoverageItem> states;
  std::vector<CoverageItem> transitions;
  std::vector<CoverageItem> notifies;
};

/// The coverage of every graph in a run. The order of `add` does not matter. Not thread-safe.
class Coverage {
 public:
  void add(const GraphCoverage& run);

  /// One for each graph, by file name. What graphs share through a file, any of them can reach.
  [[nodiscard]] std::vector<CoverageReport> reports() const;
  /// States, transitions and notifies of all graphs together: what a threshold is held against.
  [[nodiscard]] CoverageCount total() const;
  /// For the terminal: each graph's counts and what nothing reaches, then the total.
  [[nodiscard]] std::string to_text() const;

 private:
  std::vector<GraphCoverage> graphs_;
};

}  // namespace gaitkeeper::runner
