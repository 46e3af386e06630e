#include "sim/graph/run/crossfade.h"

#include <fmt/core.h>

#include <utility>

namespace gaitkeeper::sim::graph {
namespace {

Range weigh_states(Tick& tick, const Crossfader& fader, Index first_branch) {
  std::vector<Link>& links = tick.state.scratch.links;
  const Index begin = count(links);
  const auto link_of = [&](Index state) -> Link& {
    BranchState& branch = tick.state.branches[first_branch + state];
    if (branch.visited != tick.state.step) {
      branch.visited = tick.state.step;
      branch.link = count(links);
      links.push_back({state, 0});
    }
    return links[branch.link];
  };
  for (const Link& start : fader.origin) link_of(start.input);
  for (const Fade& fade : fader.stack) {
    if (!fader.origin.empty()) break;
    link_of(fade.from);
    link_of(fade.to);
  }
  // Newest first, so that each fade is touched once and the cost is linear in the depth.
  double rest = 1;
  for (auto fade = fader.stack.rbegin(); fade != fader.stack.rend(); ++fade) {
    // Without a stack, a case is not updated before it has weight on some bone.
    const bool profiled = tick.graph.styles[fade->style].profile != kNone;
    if (!fader.origin.empty() && fade->alpha == 0 && !profiled) continue;
    link_of(fade->to).share += rest * fade->alpha;
    rest *= 1 - fade->alpha;
  }
  if (fader.origin.empty()) {
    link_of(fader.stack.empty() ? fader.current : fader.stack.front().from).share += rest;
  }
  for (const Link& start : fader.origin) link_of(start.input).share += rest * start.share;
  return {begin, count(links)};
}

/// As `weigh_states`, with the fades that were dropped in this tick.
void weigh_before_drop(Tick& tick, const Crossfader& fader, Index first_branch) {
  const auto weight_of = [&](Index state) -> double& {
    return tick.state.branches[first_branch + state].weight_before_drop;
  };
  for (const std::vector<Fade>* fades : {&fader.stack, &fader.dropped}) {
    for (const Fade& fade : *fades) weight_of(fade.from) = weight_of(fade.to) = 0;
  }
  double rest = 1;
  for (const std::vector<Fade>* fades : {&fader.stack, &fader.dropped}) {
    for (auto fade = fades->rbegin(); fade != fades->rend(); ++fade) {
      weight_of(fade->to) += rest * fade->alpha;
      rest *= 1 - fade->alpha;
    }
  }
  weight_of(fader.dropped.front().from) += rest;
}

void visit_state(Tick& tick, Index node, const Crossfader& fader, Index first_branch, Index state,
                 Visit inner) {
  const Index input = tick.graph.nodes[node].inputs[state];
  if (input == kNone) return;
  inner.epoch = tick.state.branches[first_branch + state].epoch;
  inner.blended_in &= fader.stack.empty() && state == fader.current;
  visit_node(tick, input, inner);
}

/// Unreal updates the states of every unfinished fade before it drops any, so at the weights of the
/// whole stack.
void visit_before_drop(Tick& tick, Index node, const Crossfader& fader, Index first_branch,
                       const Visit& visit) {
  weigh_before_drop(tick, fader, first_branch);
  const auto update = [&](Index state) {
    BranchState& branch = tick.state.branches[first_branch + state];
    if (std::exchange(branch.updated_before_drop, tick.state.step) == tick.state.step) return;
    const bool linked = std::exchange(branch.visited, tick.state.step) == tick.state.step;
    Visit inner = visit.scaled(linked ? tick.state.scratch.links[branch.link].share : 0);
    inner.strength_for_update = visit.update_weight() * branch.weight_before_drop;
    visit_state(tick, node, fader, first_branch, state, inner);
  };
  for (const std::vector<Fade>* fades : {&fader.dropped, &fader.stack}) {
    for (const Fade& fade : *fades) {
      if (fade.finished) continue;
      update(fade.from);
      update(fade.to);
    }
  }
}

}  // namespace

double weight_in(const Crossfader& fader, Index state) {
  const Index oldest = fader.stack.empty() ? fader.current : fader.stack.front().from;
  double weight = fader.origin.empty() && oldest == state ? 1 : 0;
  for (const Link& start : fader.origin) weight += start.input == state ? start.share : 0;
  for (const Fade& fade : fader.stack) {
    weight = weight * (1 - fade.alpha) + (fade.to == state ? fade.alpha : 0);
  }
  return weight;
}

void enter_branch(Tick& tick, Crossfader& fader, Index first_branch, Index state, bool reset) {
  BranchState& branch = tick.state.branches[first_branch + state];
  if (reset) branch.epoch = ++tick.state.epochs;
  branch.led = kNever;
  branch.entered = fader.clock;
  branch.entered_in = tick.state.step;
  fader.current = state;
  fader.hold = {};
}

bool advance_fades(const Tick& tick, Crossfader& fader, const Switches& switches) {
  Index finished = 0;
  for (Index i = 0; i < count(fader.stack); ++i) {
    Fade& fade = fader.stack[i];
    fade.elapsed += tick.span;
    const double elapsed = tick.seconds(fade.elapsed);
    if (has_reached(elapsed, fade.duration)) {
      fade.finished = true;
      // A cut moves no weight until the fades before it are dropped.
      fade.alpha = fade.duration > 0 ? 1 : 0;
    } else {
      fade.alpha = tick.graph.styles[fade.style].ease(elapsed / fade.duration);
      fade.finished = switches.end_at_full_weight && has_reached(fade.alpha, 1);
    }
    if (fade.finished) finished = i + 1;
  }
  fader.dropped.clear();
  if (finished == 0) return false;
  if (switches.update_dropped_fades) {
    fader.dropped.reserve(fader.stack.capacity());
    fader.dropped.assign(fader.stack.begin(), fader.stack.begin() + finished);
  }
  fader.stack.erase(fader.stack.begin(), fader.stack.begin() + finished);
  return fader.stack.empty();
}

void check_depth(const Tick& tick, const Crossfader& fader, int max_depth, const Source& source,
                 std::string_view name) {
  if (count(fader.stack) <= max_depth) return;
  throw RunFailure(
      source,
      fmt::format("'{}' has {} crossfades at once in tick {}, more than its max_depth of {}", name,
                  fader.stack.size(), tick.tick(), max_depth),
      "Its rules probably flicker: see `gaitkeeper explain`. If this is meant, raise max_depth.");
}

void visit_states(Tick& tick, Index node, const Crossfader& fader, Index first_branch,
                  const Visit& visit) {
  const Range links = tick.state.nodes[node].links = weigh_states(tick, fader, first_branch);
  if (!fader.dropped.empty()) visit_before_drop(tick, node, fader, first_branch, visit);
  for (Index i = links.begin; i < links.end; ++i) {
    const Link link = tick.state.scratch.links[i];
    const BranchState& branch = tick.state.branches[first_branch + link.input];
    if (branch.updated_before_drop == tick.state.step) continue;
    visit_state(tick, node, fader, first_branch, link.input, visit.scaled(link.share));
  }
}

}  // namespace gaitkeeper::sim::graph
