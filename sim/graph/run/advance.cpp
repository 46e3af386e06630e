#include "sim/graph/montage/slots.h"
#include "sim/graph/run/notifies.h"
#include "sim/graph/run/players.h"
#include "sim/graph/run/sync.h"

namespace gaitkeeper::sim::graph {
namespace {

void sum_root_motion(Tick& tick) {
  const Rig& rig = *tick.graph.rig;
  RootMotion& total = tick.state.frame.root_motion = {};
  for (const Index index : tick.state.playing) {
    const Player& player = tick.graph.players[index];
    const PlayerState& now = tick.state.players[index];
    if (now.visit.motion <= 0 || player.teleports()) continue;
    RootMotion own;
    now.sweep.for_each_stretch(tick.graph.catalog.clips[now.clip].length,
                               [&](double from, double to) {
                                 own = followed_by(own, rig.root_motion(now.clip, from, to));
                               });
    total.translation += own.translation * now.visit.motion;
    total.yaw += own.yaw * now.visit.motion;
  }
  add_slot_motion(tick);
}

}  // namespace

void advance_players(Tick& tick) {
  State& state = tick.state;
  std::vector<Index>& groups = state.scratch.groups;
  groups.clear();
  for (const Index index : state.playing) {
    const Player& player = tick.graph.players[index];
    if (follows_sample(tick, index)) continue;
    if (is_in_group(tick, index)) {
      std::vector<Index>& members = state.groups[player.group].members;
      if (members.empty()) groups.push_back(player.group);
      members.push_back(index);
    } else {
      advance_alone(tick, index);
    }
  }
  for (const Index group : groups) advance_group(tick, group);
  for (const Index index : state.playing) {
    if (follows_sample(tick, index)) follow_phase(tick, index);
  }
  dispatch_notifies(tick);
  if (tick.graph.rig->has_root_motion()) sum_root_motion(tick);
}

}  // namespace gaitkeeper::sim::graph
