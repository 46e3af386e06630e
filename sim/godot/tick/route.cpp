#include <algorithm>

#include "sim/godot/tick/requests.h"

namespace gaitkeeper::sim::godot {
namespace {

/// Quirk: this is A* over distance on the editor's canvas times priority, so moving a box can
/// change a route. It also stops at the first edge that it sees into the goal, cheapest or not.
class RouteSearch {
 public:
  RouteSearch(const Tree& tree, Scratch& scratch, Index goal)
      : tree_(tree), hops_(scratch.hops), frontier_(scratch.frontier), goal_(goal) {}

  bool reaches_goal_from(Index origin) {
    const Machine& machine = tree_.machines[tree_.states[origin].machine];
    std::fill(hops_.begin() + machine.start, hops_.begin() + machine.end + 1, Scratch::Hop{});
    frontier_.assign(1, {origin, kNone});
    while (!frontier_.empty()) {
      const auto best = std::min_element(frontier_.begin(), frontier_.end(), [&](auto& a, auto& b) {
        return estimate(a.state) < estimate(b.state);
      });
      const Scratch::Lead lead = *best;
      frontier_.erase(best);
      if (expand(lead)) return true;
    }
    return false;
  }

 private:
  [[nodiscard]] float apart(Index a, Index b) const {
    return distance(tree_.states[a].canvas, tree_.states[b].canvas);
  }
  [[nodiscard]] float estimate(Index state) const {
    return hops_[state].cost + apart(state, goal_);
  }

  bool expand(const Scratch::Lead& lead) {
    for (const Index exit : tree_.states[lead.state].exits) {
      const Edge& edge = tree_.edges[exit];
      if (edge.advance_mode == AdvanceMode::Disabled || edge.to == lead.found_from) continue;
      const float toll = static_cast<float>(std::max(edge.priority, 0));
      const float cost = apart(edge.from, edge.to) * toll + hops_[edge.from].cost;
      Scratch::Hop& hop = hops_[edge.to];
      const bool is_new = hop.from == kNone;
      if (is_new || cost < hop.cost) hop = {edge.from, cost};
      if (edge.to == goal_) return true;
      if (is_new) frontier_.push_back({edge.to, edge.from});
    }
    return false;
  }

  const Tree& tree_;
  std::vector<Scratch::Hop>& hops_;
  std::vector<Scratch::Lead>& frontier_;
  Index goal_;
};

}  // namespace

Index find_route(const Tree& tree, Scratch& scratch, Index from, Index to,
                 std::vector<Index>& routes) {
  if (!RouteSearch(tree, scratch, to).reaches_goal_from(from)) return 0;
  const Index first = tree.machines[tree.states[from].machine].start;
  Index length = 0;
  for (Index state = to; state != from; state = scratch.hops[state].from) {
    routes[first + length++] = state;
  }
  return length;
}

}  // namespace gaitkeeper::sim::godot
