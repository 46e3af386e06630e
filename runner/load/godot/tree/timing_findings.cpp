#include "runner/load/godot/tree/timing_findings.h"

#include <fmt/core.h>

#include <algorithm>

namespace gaitkeeper::runner::godot {
namespace {

/// The best that a node can tell an At End transition. Ordered from worst to best.
enum class Ending : std::uint8_t { Never, IfLoopIsBroken, Yes };

class TimingReview {
 public:
  TimingReview(const compiled::Tree& tree, const sim::Catalog& catalog,
               const std::vector<NodeOrigin>& origins)
      : tree_(tree), catalog_(catalog), origins_(origins) {}

  /// A node comes after all that it plays.
  std::vector<std::pair<Place, sim::Finding>> run() {
    for (Index node = 0; node < sim::count(tree_.nodes); ++node) {
      const auto [kind, detail] = tree_.nodes[node];
      endings_.push_back(ending_of(kind, detail));
      if (kind == compiled::NodeKind::Machine) check_exits(node, detail);
      check_phase(node, synced_inputs(kind, detail));
    }
    return std::move(findings_);
  }

 private:
  [[nodiscard]] Ending best_of(std::span<const Index> nodes) const {
    Ending best = nodes.empty() ? Ending::Yes : Ending::Never;
    for (const Index node : nodes)
      best = std::max(best, node == kNone ? Ending::Yes : endings_[node]);
    return best;
  }

  template <typename Children>
  static std::vector<Index> nodes_of(const Children& children) {
    std::vector<Index> nodes;
    nodes.reserve(children.size());
    for (const auto& child : children) nodes.push_back(child.node);
    return nodes;
  }

  /// The inputs whose timing a mix may report.
  static std::span<const Index> leading_inputs(const compiled::Mix& mix) {
    const std::span<const Index> inputs = mix.inputs;
    if (mix.kind == compiled::MixKind::Blend3) return inputs;
    if (mix.kind == compiled::MixKind::Add3) return inputs.subspan(1, 1);
    return inputs.first(mix.kind == compiled::MixKind::Blend2 ? 2 : 1);
  }

  [[nodiscard]] Ending ending_of(compiled::NodeKind kind, Index detail) const {
    using enum compiled::NodeKind;
    switch (kind) {
      case Player:
        return tree_.players[detail].loop == compiled::Loop::None ? Ending::Yes
                                                                  : Ending::IfLoopIsBroken;
      case Machine:
        return machine_ending(tree_.machines[detail]);
      case Space:
        return best_of(nodes_of(tree_.spaces[detail].points));
      case Switch:
        return best_of(nodes_of(tree_.switches[detail].inputs));
      case Mix:
        return best_of(leading_inputs(tree_.mixes[detail]));
      case OneShot:
        return best_of(std::array{tree_.one_shots[detail].base, tree_.one_shots[detail].shot});
      case TimeScale:
      case TimeSeek:
        return best_of(std::array{tree_.time_controls[detail].input});
      case Empty:
      case Broken:
        break;
    }
    return Ending::Yes;
  }

  [[nodiscard]] Ending machine_ending(const compiled::Machine& machine) const {
    Ending best = Ending::Never;
    for (Index index = machine.start; index < machine.end; ++index) {
      const compiled::State& state = tree_.states[index];
      if (machine.kind == compiled::MachineKind::Nested && state.exits.empty()) {
        // Without an edge from Start, such a machine is driven by travel alone.
        if (index != machine.start) best = std::max(best, endings_[state.node]);
      }
      for (const Index exit : state.exits) {
        const compiled::Edge& edge = tree_.edges[exit];
        if (edge.to != machine.end || edge.advance_mode == compiled::AdvanceMode::Disabled)
          continue;
        // An ordinary machine's own stuck exit is reported there, and not again in its parent.
        const bool borrowed = machine.kind == compiled::MachineKind::Grouped;
        best = std::max(best, borrowed ? endings_[state.node] : Ending::Yes);
      }
    }
    return best;
  }

  /// The saved scales of the TimeScale nodes that all of a state's time passes through.
  [[nodiscard]] double pace_of(Index node) const {
    if (node == kNone) return 1;
    const auto [kind, detail] = tree_.nodes[node];
    if (kind != compiled::NodeKind::TimeScale && kind != compiled::NodeKind::TimeSeek) return 1;
    const compiled::TimeControl& control = tree_.time_controls[detail];
    const double saved = catalog_.variables[control.parameter].initial.data.x;
    return (kind == compiled::NodeKind::TimeScale ? saved : 1) * pace_of(control.input);
  }

  void check_drift(Index node, const sim::MachineInfo& names, Index transition, double pace) {
    const sim::TransitionInfo& info = names.transitions[transition];
    if (pace <= 0 || pace == 1 || info.duration <= 0) return;
    findings_.push_back(
        {origins_[node].place,
         {sim::FindingCode::AutoDrift, info.source,
          fmt::format("{} plays at scale {:g}, so its At End fade to {} does not end with the clip",
                      names.states[info.from].name, pace, names.states[info.to].name),
          "Replace the TimeScale with a custom timeline and Stretch Time Scale, which At End "
          "allows for."}});
  }

  void check_exits(Index node, Index index) {
    const compiled::Machine& machine = tree_.machines[index];
    const sim::MachineInfo& names = catalog_.machines[index];
    for (Index i = 0; i < sim::count(names.transitions); ++i) {
      const compiled::Edge& edge = tree_.edges[machine.first_edge + i];
      const sim::TransitionInfo& info = names.transitions[i];
      if (!info.automatic || info.disabled || edge.outer_edge != kNone) continue;
      check_drift(node, names, i, pace_of(tree_.states[edge.from].node));
      const Ending ending = endings_[tree_.states[edge.from].node];
      if (ending == Ending::Yes || (ending == Ending::IfLoopIsBroken && edge.breaks_loop)) continue;
      const std::string& from = names.states[info.from].name;
      const bool loops = ending == Ending::IfLoopIsBroken;
      findings_.push_back(
          {origins_[node].place,
           {sim::FindingCode::StuckState, info.source,
            fmt::format(
                "{0} → {1} waits for the end of {0}, which {2}", from, names.states[info.to].name,
                loops ? "loops and so never ends" : "holds a machine with no way to its End"),
            loops ? "Turn on Break Loop At End, stop the clip looping, or switch at once."
                  : "Give the inner machine a transition to End, or switch at once."}});
    }
  }

  /// Those that blend on the same tracks while `sync` keeps them running.
  [[nodiscard]] std::vector<Index> synced_inputs(compiled::NodeKind kind, Index detail) const {
    if (kind == compiled::NodeKind::Space && tree_.spaces[detail].sync &&
        tree_.spaces[detail].mode == compiled::SpaceMode::Interpolated) {
      return nodes_of(tree_.spaces[detail].points);
    }
    if (kind != compiled::NodeKind::Mix) return {};
    const compiled::Mix& mix = tree_.mixes[detail];
    if (!mix.sync || mix.filter != kNone) return {};
    return {leading_inputs(mix).begin(), leading_inputs(mix).end()};
  }

  void check_phase(Index node, const std::vector<Index>& inputs) {
    const compiled::Player* first = nullptr;
    for (const Index input : inputs) {
      if (input == kNone || tree_.nodes[input].kind != compiled::NodeKind::Player) continue;
      const compiled::Player& player = tree_.players[tree_.nodes[input].detail];
      if (player.loop == compiled::Loop::None) continue;
      if (first == nullptr) first = &player;
      if (std::abs(player.length - first->length) < 1e-4) continue;
      const NodeOrigin& origin = origins_[node];
      findings_.push_back(
          {origin.place,
           {sim::FindingCode::PhaseMismatch, origin.source,
            fmt::format("{} syncs '{}' ({:.4g} s) with '{}' ({:.4g} s), but Godot's sync shares "
                        "seconds and not phase, so their cycles drift apart",
                        origin.place.label(), catalog_.clips[first->clip].name, first->length,
                        catalog_.clips[player.clip].name, player.length),
            "Give the Animation nodes custom timelines of one length, with Stretch Time Scale."}});
      return;
    }
  }

  const compiled::Tree& tree_;
  const sim::Catalog& catalog_;
  const std::vector<NodeOrigin>& origins_;
  std::vector<Ending> endings_;
  std::vector<std::pair<Place, sim::Finding>> findings_;
};

}  // namespace

std::vector<std::pair<Place, sim::Finding>> timing_findings(
    const compiled::Tree& tree, const sim::Catalog& catalog,
    const std::vector<NodeOrigin>& origins) {
  return TimingReview(tree, catalog, origins).run();
}

}  // namespace gaitkeeper::runner::godot
