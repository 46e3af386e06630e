#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/graph/graph.h"

namespace gaitkeeper::sim::graph {

/// What a node inherits from the path that leads to it.
struct Place {
  const Switches* switches{};
  Index branch{kNone};
  Index state_branch{kNone};  ///< The innermost branch that is a state.
  Index phase{kNone};
  Index clock{};  ///< Differs below each node that changes how time passes.
  Index layer{kNone};
  Index inertializer{kRootInertializer};
  int depth{};
  bool in_copy{};
  /// The `time_scale` nodes above, for telling whether a play rate is constant.
  std::vector<const Text*> scales;
  const BlendDef* phase_owner{};
  bool muted{};  ///< A blend space above fires no notifies.
};

/// Where an expression stands, which decides what `self` and `state_time` mean.
struct Site {
  Index state_branch{kNone};
  Index inertializer{kRootInertializer};
  Index node{kNone};    ///< Only in a hook.
  Index player{kNone};  ///< Only in a player's hook.
};

/// What the checks need to know of a player, beyond how to run it.
struct PlayerSurvey {
  std::set<Index> clips;  ///< Those that it may play.
  std::vector<const Text*> rates;
  Site site;
};

/// The work in progress of compiling one graph.
struct Builder {
  Builder(const GraphDef& source_definition, Graph& target)
      : definition(source_definition), graph(target), compiler(definition.logic, graph.program) {}

  const GraphDef& definition;
  Graph& graph;
  expr::Compiler compiler;

  struct Shared {
    Index node{};
    Place place;
    Source first_use;
  };
  std::map<std::string, Shared> shared;
  std::set<std::string> referenced;
  std::vector<std::string> open_references;
  std::set<std::string> machine_names;
  std::map<std::string, int> machine_copies;
  Index clock_count{1};
  std::size_t edge_count{};

  /// Expressions may name any state, so they are compiled once the whole structure is known.
  std::vector<std::function<void()>> deferred;
  std::vector<PlayerSurvey> surveys;
  std::vector<Source> phase_sources;
  std::vector<std::vector<Notify>> named_notifies;  ///< For each machine.
  std::set<std::string> controls_read;
  std::set<Source> ignored;  ///< The places of the `ignored-setting` findings so far.

  /// An empty text gives an absent expression.
  Expression expression(const Text& text, const Site& site, const std::optional<expr::Type>& wanted,
                        expr::Type* found = nullptr);
  void note_inertial_request(Index inertializer) {
    if (inertializer == kRootInertializer) graph.root_inertializes = true;
  }
};

[[nodiscard]] inline Site site_of(const Place& place) {
  return {place.state_branch, place.inertializer};
}

/// Compiles a subtree and returns the index of its top node.
Index build_node(Builder& builder, const NodeDef& definition, const Place& place);

/// Fill in `node`, whose own index is not known until its inputs are built.
void build_player(Builder& builder, const NodeDef& definition, const Place& place, Node& node);
void build_machine(Builder& builder, const NodeDef& definition, const Place& place, Node& node);
void build_select(Builder& builder, const NodeDef& definition, const Place& place, Node& node);

/// Gives a compiled blend what a blend space has beyond its points, and tells its inputs' place.
void apply_space_settings(Builder& builder, const BlendDef& written, Index index, Place& place);

Index add_branches(Builder& builder, const Place& place, Index how_many);
Index add_style(Builder& builder, const FadeDef& fade, const Site& site);

void list_branch(Builder& builder, Index branch, BranchInfo info);

/// A value for each channel: `unlisted` where no selection applies.
[[nodiscard]] std::vector<double> resolve_selections(Catalog& catalog,
                                                     const std::vector<Selection>& selections,
                                                     double unlisted);

/// The same by name, for those channels that do not have `unlisted`.
[[nodiscard]] std::vector<TrackShare> selected_tracks(const Catalog& catalog,
                                                      const std::vector<Selection>& selections,
                                                      const std::vector<double>& values,
                                                      double unlisted);

/// Each adds an `ignored-setting` finding for what is valid but can have no effect.
void check_fade_settings(Builder& builder, const FadeDef& fade);
void check_transition_settings(Builder& builder, const TransitionDef& transition,
                               const StateDef& target);
void check_start(Builder& builder, const Text& start, Index player);

/// Tells the catalog of a value of `by` that picks one input, if `by` is just a variable.
void note_choice(Builder& builder, const Expression& by, const Literal& choice);

/// Adds the findings that need no run, and the clips of each state, to the catalog.
void survey_graph(Builder& builder);
/// Adds a clip for each machine that has named notifies. It comes last, so that no name finds one.
void list_named_notifies(Builder& builder);
/// Lists the players and the remaining blends in the catalog.
void describe_graph(Builder& builder);

}  // namespace gaitkeeper::sim::graph
