#include "sim/graph/run/sync.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/graph/run/players.h"

namespace gaitkeeper::sim::graph {
namespace {

/// A clip, seen through the markers that its whole group shares.
struct Cycle {
  const Clip& clip;
  bool loop;
  std::uint64_t shared;

  /// Calls `visit(previous, next)` for each stretch between markers. The ends of a clip that does
  /// not loop are markers without a name; a loop's last stretch ends beyond its length.
  template <typename Visitor>
  void for_each_stretch(Visitor visit) const {
    std::optional<Marker> first;
    Marker previous;
    for (const Marker& marker : clip.markers) {
      if (((shared >> marker.name) & 1U) == 0) continue;
      if (first || !loop) visit(previous, marker);
      if (!first) first = marker;
      previous = marker;
    }
    if (!first) return;
    visit(previous,
          loop ? Marker{first->name, first->at + clip.length} : Marker{kNone, clip.length});
  }

  [[nodiscard]] SyncPoint locate(double time) const {
    SyncPoint point{.of_length = clip.length > 0 ? time / clip.length : 0};
    for_each_stretch([&](const Marker& previous, const Marker& next) {
      const double at = loop && time < previous.at ? time + clip.length : time;
      if (at < previous.at || at > next.at || next.at <= previous.at) return;
      point = {point.of_length, previous.name, next.name,
               (at - previous.at) / (next.at - previous.at)};
    });
    return point;
  }

  [[nodiscard]] int stretch_count() const {
    int stretches = 0;
    for_each_stretch([&](const Marker&, const Marker&) { ++stretches; });
    return stretches;
  }

  /// How many stretches lie between the first one's start and `time`; negative before it.
  [[nodiscard]] double stretches_until(double time) const {
    double passed = 0;
    for_each_stretch([&](const Marker& previous, const Marker& next) {
      const auto share_at = [&](double at) {
        return at >= next.at
                   ? 1
                   : std::max(at - previous.at, 0.0) / (next.at - previous.at + kTimeMargin);
      };
      passed += share_at(time) + (loop ? share_at(time + clip.length) - 1 : 0);
    });
    return passed;
  }

  /// The inverse. In a loop the time goes on counting through the laps.
  [[nodiscard]] double time_after(double stretches) const {
    const double in_a_lap = stretch_count();
    const double laps = loop ? std::floor(stretches / in_a_lap) : 0;
    double left = stretches - laps * in_a_lap;
    double time = 0;
    for_each_stretch([&](const Marker& previous, const Marker& next) {
      if (left >= 0) time = previous.at + (next.at - previous.at) * std::min(left, 1.0);
      left -= 1;
    });
    return time + laps * clip.length;
  }

  [[nodiscard]] double stretches_in(const Sweep& sweep) const {
    return stretches_until(sweep.to) - stretches_until(sweep.from) +
           (sweep.backward ? -sweep.laps : sweep.laps) * stretch_count();
  }

  /// The time of the matching place that is nearest to `near`.
  [[nodiscard]] double place(const SyncPoint& point, double near) const {
    double best = point.of_length * clip.length;
    double least = -1;
    for_each_stretch([&](const Marker& previous, const Marker& next) {
      const bool same_previous = previous.name == point.previous_marker;
      const bool same_next = next.name == point.next_marker;
      const bool open_before = previous.name == kNone || point.previous_marker == kNone;
      const bool open_after = next.name == kNone || point.next_marker == kNone;
      if (!(same_previous && (same_next || open_after)) && !(same_next && open_before)) return;
      double time = previous.at + (next.at - previous.at) * point.between_markers;
      if (time > clip.length) time -= clip.length;
      const double apart = std::abs(time - near);
      const double distance = loop ? std::min(apart, clip.length - apart) : apart;
      if (least >= 0 && distance >= least) return;
      least = std::max(distance, 0.0);
      best = time;
    });
    return best;
  }
};

Cycle cycle_of(const Tick& tick, Index player, std::uint64_t shared) {
  const Index clip = tick.state.players[player].clip;
  return {tick.graph.catalog.clips[clip], loops(tick.graph, player, clip), shared};
}

/// Null for a player that has a clock of its own.
const PhaseState* phase_of(const Tick& tick, Index player) {
  const Index phase = tick.graph.players[player].phase;
  return phase == kNone ? nullptr : &tick.state.phases[phase];
}

double update_weight_of(const Tick& tick, Index member) {
  const PhaseState* phase = phase_of(tick, member);
  return phase != nullptr ? phase->weight : tick.state.players[member].visit.update_weight();
}

/// The markers by which a player keeps in step with the rest of its synced blend.
std::uint64_t sample_markers(const Tick& tick, Index player) {
  const PlayerState& now = tick.state.players[player];
  const bool follows = tick.graph.players[player].follows_markers && now.speed >= 0;
  return follows ? tick.graph.clips[now.clip].markers : 0;
}

/// In single precision, so that weights which differ only by rounding tie.
float weight_of(const Tick& tick, Index member) {
  return static_cast<float>(update_weight_of(tick, member));
}

/// Unreal's order: the first of the lightest swaps with the last unsorted member, again and again.
Index front_after_sorting(const Tick& tick, std::vector<Index>& members) {
  const auto score = [&](Index member) {
    const bool can_lead = tick.graph.players[member].options.role == SyncRole::CanBeLeader;
    return can_lead ? weight_of(tick, member) : -1.0F;
  };
  for (auto end = members.end(); end != members.begin(); --end) {
    const auto lighter = [&](Index a, Index b) { return score(a) < score(b); };
    std::iter_swap(std::min_element(members.begin(), end, lighter), end - 1);
  }
  return members.front();
}

Index choose_leader(const Tick& tick, std::vector<Index>& members) {
  Index insisting = kNone;
  Index heaviest = kNone;
  bool tied = false;
  for (const Index member : members) {
    const SyncRole role = tick.graph.players[member].options.role;
    if (role == SyncRole::AlwaysLeader || role == SyncRole::TransitionLeader) insisting = member;
    if (role != SyncRole::CanBeLeader) continue;
    if (heaviest == kNone || update_weight_of(tick, member) > update_weight_of(tick, heaviest)) {
      tied = heaviest != kNone && weight_of(tick, member) == weight_of(tick, heaviest);
      heaviest = member;
    } else {
      tied |= weight_of(tick, member) == weight_of(tick, heaviest);
    }
  }
  if (insisting != kNone) return insisting;
  if (heaviest == kNone) return members.front();
  const bool sorts = tied && tick.graph.players[heaviest].sync_ties == SyncTies::Sorted;
  return sorts ? front_after_sorting(tick, members) : heaviest;
}

bool resumes(const Tick& tick, const GroupState& group, Index leader) {
  const Player& player = tick.graph.players[leader];
  const PlayerState& now = tick.state.players[leader];
  const bool too_heavy = player.inertial_resume == InertialResume::NoHeavier &&
                         weight_of(tick, leader) > group.leader_weight;
  const PhaseState* phase = phase_of(tick, leader);
  const bool starts = phase != nullptr
                          ? phase->fresh && !tick.graph.blends[phase->blend].time.present()
                          : now.fresh && !player.options.evaluator;
  return starts && now.visit.inertial && group.visited == tick.state.step - 1 && !too_heavy;
}

/// What a leader did in one tick.
struct Lead {
  Sweep sweep;
  SyncPoint before;
  SyncPoint after;
  double stretches{};
};

Lead lead_in(const Cycle& cycle, const Sweep& sweep) {
  return {sweep, cycle.locate(sweep.from), cycle.locate(sweep.to), cycle.stretches_in(sweep)};
}

Sweep sweep_behind(const Lead& lead, const Cycle& cycle, double time) {
  // A newcomer first takes the leader's old place, so its jump there crosses no notifies.
  Sweep sweep{.from = cycle.place(lead.before, time), .backward = lead.sweep.backward};
  const double length = cycle.clip.length;
  if (cycle.shared == 0) {
    sweep.to = cycle.place(lead.after, sweep.from);
    sweep.laps = lead.sweep.laps;
    return sweep;
  }
  // It passes as many markers as the leader did, which in a long step may be several laps' worth.
  const double aim = cycle.time_after(cycle.stretches_until(sweep.from) + lead.stretches);
  const bool wraps = cycle.loop && length > 0;
  sweep.to = cycle.place(lead.after, wraps ? aim - length * std::floor(aim / length) : aim);
  const double laps = wraps ? std::round((aim - sweep.to) / length) * (sweep.backward ? -1 : 1) : 0;
  sweep.laps = static_cast<int>(std::clamp<double>(laps, 0, Playhead::kMostLaps));
  const bool against = sweep.backward ? sweep.to > sweep.from : sweep.from > sweep.to;
  if (laps < 0 || (laps == 0 && against)) sweep.from = sweep.to;
  return sweep;
}

/// A sample with a negative rate runs through the cycle from its end.
Sweep mirrored_for(const PlayerState& now, const Sweep& sweep) {
  return now.speed < 0 ? Sweep{1 - sweep.from, 1 - sweep.to, sweep.laps, !sweep.backward} : sweep;
}

Sweep phase_to_clip(const Tick& tick, Index player, const Sweep& of_phase) {
  const PlayerState& now = tick.state.players[player];
  Sweep sweep = mirrored_for(now, of_phase);
  sweep.from *= tick.graph.catalog.clips[now.clip].length;
  sweep.to *= tick.graph.catalog.clips[now.clip].length;
  return sweep;
}

/// Moves a player along a sweep through its clip, and with it any phase that it leads.
void carry(Tick& tick, Index player, Sweep sweep) {
  follow_sweep(tick, player, sweep);
  if (tick.graph.players[player].phase == kNone) return;
  const PlayerState& now = tick.state.players[player];
  const double length = std::max(tick.graph.catalog.clips[now.clip].length, kTimeMargin);
  sweep.from /= length;
  sweep.to /= length;
  PhaseState& phase = tick.state.phases[tick.graph.players[player].phase];
  phase.sweep = mirrored_for(now, sweep);
  phase.head.seek(phase.sweep.to);
}

/// Under markers the phase is the leading sample's own, so it changes when another takes the lead.
void hand_over_phase(Tick& tick, PhaseState& phase) {
  const PlayerState& now = tick.state.players[phase.lead];
  const Index before =
      std::exchange(phase.marker_clip, phase.shared_markers != 0 ? now.clip : kNone);
  if (before == kNone || phase.marker_clip == kNone || before == now.clip) return;
  if (tick.graph.blends[phase.blend].time.present()) return;
  const Cycle cycle =
      cycle_of(tick, phase.lead, phase.shared_markers & tick.graph.clips[before].markers);
  const Cycle old{tick.graph.catalog.clips[before], cycle.loop, cycle.shared};
  const double time = cycle.place(old.locate(phase.head.time() * old.clip.length), now.head.time());
  carry(tick, phase.lead, {time, time});
}

/// Where a member of a sync group is in its clip, before it moves.
double time_in_clip(Tick& tick, Index member) {
  const Index index = tick.graph.players[member].phase;
  if (index == kNone) return tick.state.players[member].head.time();
  PhaseState& phase = tick.state.phases[index];
  hand_over_phase(tick, phase);
  return phase_to_clip(tick, member, {.from = phase.head.time()}).from;
}

double cycles_a_second(const Tick& tick, const PhaseState& phase) {
  if (phase.total_strength <= 0) return 0;
  if (phase.shared_markers != 0) {
    const PlayerState& lead = tick.state.players[phase.lead];
    return phase.speed * lead.speed /
           std::max(tick.graph.catalog.clips[lead.clip].length, kTimeMargin);
  }
  if (tick.graph.blends[phase.blend].options.pace == CyclePace::Speeds) {
    return phase.speed * phase.weighted_frequency / phase.total_strength;
  }
  const bool moves = !phase.stalled && phase.weighted_period > 0;
  return moves ? phase.speed * phase.total_strength / phase.weighted_period : 0;
}

}  // namespace

void join_phase(Tick& tick, Index player) {
  PhaseState& phase = tick.state.phases[tick.graph.players[player].phase];
  const PlayerState& now = tick.state.players[player];
  const double length = tick.graph.catalog.clips[now.clip].length;
  const bool weightless = phase.weight == 0 && tick.graph.blends[phase.blend].runs_without_weight;
  const double weight = weightless ? now.visit.in_phase : now.visit.update_weight();
  phase.total_strength += weight;
  if (now.speed == 0) {
    phase.stalled = true;
  } else {
    phase.weighted_period += weight * length / std::abs(now.speed);
    phase.weighted_frequency += weight * std::abs(now.speed) / std::max(length, kTimeMargin);
  }
  const auto claim = [&](Index sample) {
    return std::pair(sample_markers(tick, sample) != 0,
                     static_cast<float>(tick.state.players[sample].visit.in_phase));
  };
  if (const std::uint64_t markers = sample_markers(tick, player); markers != 0) {
    const bool first = phase.lead == kNone || !claim(phase.lead).first;
    phase.shared_markers = first ? markers : phase.shared_markers & markers;
  }
  if (phase.lead == kNone || claim(player) > claim(phase.lead)) phase.lead = player;
}

void follow_phase(Tick& tick, Index player) {
  const PhaseState& phase = *phase_of(tick, player);
  const PlayerState& lead = tick.state.players[phase.lead];
  PlayerState& now = tick.state.players[player];
  now.follower = lead.follower;
  if (phase.shared_markers == 0 || sample_markers(tick, player) == 0) {
    return follow_sweep(tick, player, phase_to_clip(tick, player, phase.sweep));
  }
  const Lead led = lead_in(cycle_of(tick, phase.lead, phase.shared_markers), lead.sweep);
  follow_sweep(tick, player,
               sweep_behind(led, cycle_of(tick, player, phase.shared_markers), now.head.time()));
}

bool is_in_group(const Tick& tick, Index index) {
  const Player& player = tick.graph.players[index];
  if (player.group == kNone) return false;
  const SyncRole role = player.options.role;
  if (role != SyncRole::TransitionLeader && role != SyncRole::TransitionFollower) return true;
  const PhaseState* phase = phase_of(tick, index);
  return phase != nullptr ? phase->blended_in : tick.state.players[index].blended_in;
}

void advance_alone(Tick& tick, Index player) {
  const Index index = tick.graph.players[player].phase;
  if (index == kNone) return advance_on_own_clock(tick, player);
  PhaseState& phase = tick.state.phases[index];
  const Blend& blend = tick.graph.blends[phase.blend];
  hand_over_phase(tick, phase);
  if (blend.time.present()) {
    phase.sweep = sweep_between(phase.head.time(), phase.explicit_time, 1, blend.options.loop);
    phase.head.seek(phase.explicit_time);
  } else {
    phase.sweep = phase.head.advance(cycles_a_second(tick, phase), tick.span, tick.state.tick_rate,
                                     1, blend.options.loop);
  }
  follow_sweep(tick, player, phase_to_clip(tick, player, phase.sweep));
}

void advance_group(Tick& tick, Index index) {
  GroupState& group = tick.state.groups[index];
  std::uint64_t shared = ~std::uint64_t{0};
  for (const Index member : group.members) {
    const PhaseState* phase = phase_of(tick, member);
    shared &= phase != nullptr ? phase->shared_markers
                               : tick.graph.clips[tick.state.players[member].clip].markers;
  }
  const Index leader = choose_leader(tick, group.members);
  if (resumes(tick, group, leader)) {
    const double time = cycle_of(tick, leader, shared & group.shared_markers).place(group.point, 0);
    carry(tick, leader, {time, time});
  }
  advance_alone(tick, leader);
  const Lead led = lead_in(cycle_of(tick, leader, shared), tick.state.players[leader].sweep);
  group.point = led.after;
  group.shared_markers = shared;
  group.leader_weight = weight_of(tick, leader);
  group.visited = tick.state.step;
  for (const Index member : group.members) {
    if (member == leader) continue;
    tick.state.players[member].follower = true;
    carry(tick, member,
          sweep_behind(led, cycle_of(tick, member, shared), time_in_clip(tick, member)));
  }
  group.members.clear();
}

}  // namespace gaitkeeper::sim::graph
