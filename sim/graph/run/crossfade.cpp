#include "sim/graph/run/crossfade.h"

#include <fmt/core.h>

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
  for (const Fade& fade : fader.stack) {
    link_of(fade.from);
    link_of(fade.to);
  }
  // Newest first, so that each fade is touched once and the cost is linear in the depth.
  double rest = 1;
  for (auto fade = fader.stack.rbegin(); fade != fader.stack.rend(); ++fade) {
    link_of(fade->to).share += rest * fade->alpha;
    rest *= 1 - fade->alpha;
  }
  link_of(fader.stack.empty() ? fader.current : fader.stack.front().from).share += rest;
  return {begin, count(links)};
}

}  // namespace

double weight_in(const Crossfader& fader, Index state) {
  const Index oldest = fader.stack.empty() ? fader.current : fader.stack.front().from;
  double weight = oldest == state ? 1 : 0;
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

bool advance_fades(const Tick& tick, Crossfader& fader) {
  Index finished = 0;
  for (Index i = 0; i < count(fader.stack); ++i) {
    Fade& fade = fader.stack[i];
    fade.elapsed += tick.span;
    const double elapsed = tick.seconds(fade.elapsed);
    if (has_reached(elapsed, fade.duration)) {
      finished = i + 1;
    } else {
      fade.alpha = tick.graph.styles[fade.style].ease(elapsed / fade.duration);
    }
  }
  if (finished == 0) return false;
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
  for (Index i = links.begin; i < links.end; ++i) {
    const Link link = tick.state.scratch.links[i];
    const Index input = tick.graph.nodes[node].inputs[link.input];
    if (input == kNone) continue;
    Visit inner = visit.scaled(link.share);
    inner.epoch = tick.state.branches[first_branch + link.input].epoch;
    inner.blended_in = visit.blended_in && fader.stack.empty();
    visit_node(tick, input, inner);
  }
}

}  // namespace gaitkeeper::sim::graph
