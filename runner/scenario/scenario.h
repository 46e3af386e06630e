#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runner/load/yaml/node.h"
#include "runner/scenario/expectation.h"
#include "runner/scenario/settings.h"
#include "runner/scenario/suite.h"
#include "runner/scenario/timeline.h"
#include "sim/model/model.h"

namespace gaitkeeper::runner {

/// One point of a sweep. The default is the scenario as its golden records it.
struct Variant {
  std::optional<double> rate;
  std::vector<sim::Index> choices;  ///< For each `$name` in order, which value; empty is the first.
  std::string label;                ///< "rate 30, speed 0.5".
};

/// A scenario, checked against its graph and ready to play. Immutable, so threads may share it.
struct Scenario {
  ScenarioFile file;   ///< Its name, path and golden.
  sim::Source source;  ///< The top of the file.

  std::filesystem::path graph;
  std::string tree;
  std::shared_ptr<const sim::Model> model;

  double rate{60};
  sim::Ticks ticks{};  ///< Of the whole run: `duration` times `repeat`.
  sim::MovementState start;
  Timeline timeline;
  std::vector<Expectation> expectations;
  Settings settings;
  sim::Symbols symbols;  ///< The catalog's, and the scenario's own strings.

  std::vector<Variant> sweep;  ///< The other points of its sweep; see `vary`.
  Variant variant;             ///< The point that this one is.
  /// Entries written in ticks that the variant's rate puts past the end of the run.
  std::vector<sim::Source> out_of_reach;

  /// As written, with the defaults filled in and each `$name` still in place.
  std::shared_ptr<const yaml::Node> document;
  /// Before the scenario's own keys.
  std::shared_ptr<const Settings> folder_settings;

  [[nodiscard]] const std::string& name() const { return file.name; }
  [[nodiscard]] const sim::Catalog& catalog() const { return model->catalog(); }
};

/// The same scenario at another point of its sweep, or at any rate: `vary(scenario, {.rate = 30})`.
[[nodiscard]] Scenario vary(const Scenario& scenario, const Variant& variant);

}  // namespace gaitkeeper::runner
