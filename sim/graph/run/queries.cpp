#include <fmt/core.h>

#include <algorithm>

#include "sim/clip/curve.h"
#include "sim/graph/run/players.h"

namespace gaitkeeper::sim::graph {
namespace {

constexpr double kNotPlayedYet = 1e9;

bool is_recent(const Tick& tick, Step step) {
  return step != kNever && step >= tick.state.step - 1;
}

double recorded_weight(const Tick& tick, Index branch) {
  const BranchState& state = tick.state.branches[branch];
  return is_recent(tick, state.weighed) ? state.weight : 0;
}

bool is_current(const Tick& tick, Index branch) {
  const Branch& state = tick.graph.branches[branch];
  const Crossfader& machine = tick.state.machines[state.machine];
  return is_recent(tick, machine.visited) && machine.current == state.state;
}

bool is_within(const Graph& graph, Index player, Index branch) {
  Index at = graph.players[player].branch;
  while (at != kNone && at != branch) at = graph.branches[at].parent;
  return at == branch;
}

bool is_notify_active(const Tick& tick, Index notify, Index branch) {
  return std::any_of(tick.state.windows.begin(), tick.state.windows.end(), [&](const Window& w) {
    return w.active && w.refusal.notify == notify && is_within(tick.graph, w.player, branch);
  });
}

const ClipCurve* find_curve(const Clip& clip, double name) {
  const auto found = std::find_if(clip.curves.begin(), clip.curves.end(),
                                  [&](const ClipCurve& curve) { return curve.name == name; });
  return found == clip.curves.end() ? nullptr : &*found;
}

bool test_graph(const Tick& tick, Query query, Index subject, const double* arguments) {
  switch (query) {
    case Query::BlendingOut:
      return recorded_weight(tick, subject) > 0 && !is_current(tick, subject);
    case Query::InState:
      return is_current(tick, subject);
    case Query::Notified:
      return is_recent(tick, tick.state.notified[subject]);
    case Query::NotifyActive:
      return is_notify_active(tick, subject, static_cast<Index>(arguments[0]));
    default: {
      const GroupState& group = tick.state.groups[subject];
      return is_recent(tick, group.visited) && group.point.previous_marker != kNone &&
             group.point.next_marker != kNone;
    }
  }
}

double measure_graph(const Tick& tick, Query query, Index subject, const double* arguments) {
  const State& state = tick.state;
  const auto clip = [&] { return tick.graph.clip_named(arguments[0]); };
  switch (query) {
    case Query::StateTime:
      return tick.seconds(state.machines[tick.graph.branches[subject].machine].clock -
                          state.branches[subject].entered);
    case Query::TimeRemaining:
      return remaining_in(tick, subject).value_or(Remaining{kNone, kNotPlayedYet}).clip_seconds;
    case Query::StateWeight:
      return recorded_weight(tick, subject);
    case Query::ClipWeight: {
      double weight = 0;
      for (const ClipFrame& entry : state.frame.clips) {
        if (entry.clip == subject) weight += entry.masked_weight;
      }
      return weight;
    }
    case Query::Depth:
      return subject == kNone ? state.frame.depth() : state.frame.machines[subject].depth;
    case Query::Curve:
      return state.frame.curves[static_cast<Index>(arguments[0])];
    case Query::ClipLength:
      return tick.graph.catalog.clips[clip()].length;
    case Query::ClipSpeed:
      return tick.graph.clips[clip()].speed;
    case Query::CurveAt: {
      const ClipCurve* curve = find_curve(tick.graph.catalog.clips[clip()], arguments[1]);
      return curve == nullptr ? 0 : sample(curve->keys, arguments[2]);
    }
    default:
      return test_graph(tick, query, subject, arguments) ? 1 : 0;
  }
}

[[noreturn]] void fail_matching(const Tick& tick, const Player& player, const Clip& clip,
                                const std::string& missing) {
  throw InputError(
      player.source,
      fmt::format("clip '{}' has no {} to match in tick {}", clip.name, missing, tick.tick()),
      fmt::format("Add it to the clip at {}.", to_string(clip.source)));
}

void steer_player(Tick& tick, Query query, Index index, const double* arguments) {
  const Player& player = tick.graph.players[index];
  expr::Memory& memory = tick.state.memory;
  if (query == Query::Swap) {
    if (memory[player.self_clip] == arguments[0]) return;
    memory[player.self_clip] = arguments[0];
    // A player that was not playing has no pose of its own to blend from.
    const PlayerState& now = tick.state.players[index];
    if (now.fresh || now.visited != tick.state.step - 1) return;
    return tick.request_inertial_blend(player.inertializer, arguments[1], kNone);
  }
  const Index chosen = tick.graph.clip_named(memory[player.self_clip]);
  const Clip& clip = tick.graph.catalog.clips[chosen];
  if (query == Query::MatchRate) {
    const double speed = tick.graph.clips[chosen].speed;
    if (speed <= 0) fail_matching(tick, player, clip, "root_distance");
    memory[player.self_rate] = std::min(std::max(arguments[0] / speed, arguments[1]), arguments[2]);
    return;
  }
  const ClipCurve* curve = find_curve(clip, arguments[0]);
  if (curve == nullptr) {
    const std::string& name = tick.graph.catalog.curves[static_cast<Index>(arguments[0])];
    fail_matching(tick, player, clip, fmt::format("curve '{}'", name));
  }
  double& time = memory[player.self_time];
  time = query == Query::Match
             ? time_at_distance(curve->keys, arguments[1])
             : advance_by_distance(curve->keys, clip.length, loops(tick.graph, index, chosen), time,
                                   arguments[1], arguments[2], arguments[3], tick.dt());
}

}  // namespace

void Tick::request_inertial_blend(Index inertializer, double duration, Index profile) {
  state.frame.remarks.push_back({RemarkType::Cut});
  InertialState& slot = state.inertializers[inertializer];
  if (slot.requested == state.step && slot.duration <= duration) return;
  slot.requested = state.step;
  slot.duration = std::max(duration, 0.0);
  slot.profile = profile;
}

void Tick::call(int function, Index subject, const double* arguments, double* result) {
  if (function < expr::kSenseCount) return expr::read_sense(function, state.world, result);
  const auto query = static_cast<Query>(function);
  if (query == Query::Inertialize) {
    request_inertial_blend(subject, arguments[0], kNone);
  } else if (query >= Query::Swap) {
    steer_player(*this, query, subject, arguments);
    // Returned so that the interpreter checks it for NaN.
    *result = state.memory[graph.players[subject].self_time];
  } else {
    *result = measure_graph(*this, query, subject, arguments);
  }
}

}  // namespace gaitkeeper::sim::graph
