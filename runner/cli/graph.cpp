#include <fmt/core.h>

#include <cstdio>

#include "runner/cli/command.h"
#include "runner/load/formats.h"
#include "runner/load/yaml/node.h"
#include "runner/report/diagram/diagram.h"
#include "runner/scenario/loader.h"
#include "sim/base/suggest.h"

namespace gaitkeeper::runner::cli {
namespace {

class GraphCommand : public Command {
 public:
  std::vector<Argument> arguments() override {
    return {
        {"GRAPH",
         &path_,
         fmt::format("A graph file, {}, or a scenario that names one",
                     any_format(&SourceFormat::file_noun)),
         "",
         {},
         true},
        {"--format",
         &format_,
         "What to print; mermaid is the default",
         "FORMAT",
         {"mermaid", "dot"}},
        {"--machine", &machine_, "Only this machine and those within it", "NAME"},
        {"--tree", &tree_,
         fmt::format("Which {}, in a file that has several", any_format(&SourceFormat::tree_noun)),
         "NODE"},
    };
  }

  ExitStatus run() override {
    const std::shared_ptr<const sim::Model> model = load();
    const sim::Catalog& catalog = model->catalog();
    const sim::Index machine = machine_.empty()
                                   ? sim::kNone
                                   : sim::require_name(catalog.machines, machine_, "machine", {});
    const std::string text =
        format_ == "dot" ? to_dot(catalog, machine) : to_mermaid(catalog, machine);
    std::fputs(text.c_str(), stdout);
    return ExitStatus::Success;
  }

 private:
  [[nodiscard]] std::shared_ptr<const sim::Model> load() const {
    if (!is_scenario_file(path_) || is_whole_graph(yaml::peek(path_)))
      return Loader().model(path_, tree_);
    const Scenario scenario = load_scenario(path_);
    return tree_.empty() ? scenario.model : Loader().model(scenario.graph, tree_);
  }

  std::string path_;
  std::string format_{"mermaid"};
  std::string machine_;
  std::string tree_;
};

const Registration<GraphCommand> graph_registration(
    95, "graph", "Draw a graph's state machines, as Mermaid or DOT",
    {"graph scenarios/hero.graph.yaml", "graph player.tscn --format dot | dot -Tsvg > player.svg"});

}  // namespace
}  // namespace gaitkeeper::runner::cli
