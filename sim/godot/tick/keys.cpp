#include <algorithm>

#include "sim/godot/tick/pass.h"

namespace gaitkeeper::sim::godot {
namespace {

/// The stretch of a clip that a step covered. `low` above `high` means across a loop's seam.
struct Sweep {
  double low{};
  double high{};
  double end{};
  bool backward{};
};

/// Quirk: Godot does not remember where a clip was. It looks back by `delta` and brings that time
/// into range by the clip's own loop mode, whatever a custom timeline says. So a step longer than a
/// loop fires only the remainder's keys, and a ping-pong misses those that it passes as it turns.
/// The range also ends at the timeline's length, even where that is stretched over a longer clip.
Sweep sweep_of(const Play& play, const ClipTiming& clip) {
  const double before = play.time - play.delta;
  Sweep sweep{std::min(before, play.time), std::max(before, play.time),
              std::min(play.timeline, clip.length), before > play.time};
  for (double* time : {&sweep.low, &sweep.high}) {
    if (*time >= 0 && *time <= sweep.end) continue;
    switch (clip.loop) {
      case Loop::None:
        *time = *time < 0 ? 0 : sweep.end;
        break;
      case Loop::Linear:
        *time = wrapped(*time, sweep.end);
        break;
      case Loop::PingPong:
        *time = folded(*time, clip.length);
        break;
    }
  }
  if (clip.loop == Loop::PingPong) {
    if (!sweep.backward && alike(sweep.high, sweep.end)) sweep.high -= kSlack;
    if (sweep.backward && alike(sweep.low, 0.0)) sweep.low += kSlack;
  }
  return sweep;
}

/// A step includes the key that it arrives on, and not the one that it leaves.
void collect(const std::vector<Key>& keys, double low, double high, bool backward,
             std::vector<Index>& crossed) {
  const auto short_of = [&](double time, double bound) {
    return backward ? below(time, bound) : at_most(time, bound);
  };
  const auto first = std::partition_point(keys.begin(), keys.end(),
                                          [&](const Key& key) { return short_of(key.time, low); });
  const Index already = count(crossed);
  for (auto key = first; key != keys.end() && short_of(key->time, high); ++key) {
    crossed.push_back(key->notify);
  }
  if (backward) std::reverse(crossed.begin() + already, crossed.end());
}

void collect_step(const std::vector<Key>& keys, const Sweep& sweep, Loop loop,
                  std::vector<Index>& crossed) {
  if (loop != Loop::Linear || sweep.low <= sweep.high) {
    collect(keys, sweep.low, sweep.high, sweep.backward, crossed);
  } else if (sweep.backward) {
    collect(keys, -kSlack, sweep.high, true, crossed);
    collect(keys, sweep.low, sweep.end + kSlack, true, crossed);
  } else {
    collect(keys, sweep.low, sweep.end + kSlack, false, crossed);
    collect(keys, -kSlack, sweep.high, false, crossed);
  }
}

/// Quirk: a TimeSeek fires the last key at or before its target, however far back that lies. Any
/// other seek fires only a key that it hits exactly.
void collect_seek(const std::vector<Key>& keys, const Play& play, double clip_length,
                  std::vector<Index>& crossed) {
  const auto after = std::partition_point(
      keys.begin(), keys.end(), [&](const Key& key) { return at_least(play.time, key.time); });
  if (after == keys.begin()) return;
  const Key& key = *(after - 1);
  const bool in_clip = key.time > -kSlack && clip_length - key.time > -kSlack;
  if (play.external ? in_clip || alike(play.time, key.time) : key.time == play.time) {
    crossed.push_back(key.notify);
  }
}

float total_weight(const Pass& pass, const KeyTrack& track) {
  float total = 0;
  for (const Play& play : pass.scratch.plays) {
    const std::vector<KeyTrack>& tracks = pass.tree.clips[play.clip].key_tracks;
    if (std::any_of(tracks.begin(), tracks.end(),
                    [&](const KeyTrack& other) { return other.target == track.target; })) {
      total += pass.weight_of(play.weights, track.group);
    }
  }
  return total;
}

/// There is no threshold to speak of, and a negative weight counts.
float firing_weight(const Pass& pass, const Play& play, const KeyTrack& track) {
  const float weight = pass.weight_of(play.weights, track.group);
  if (!pass.tree.normalises) return weight;
  const float total = total_weight(pass, track);
  return negligible(total) ? 0 : weight / total;
}

void add_notify(Pass& pass, const Play& play, Index key, float weight, DropReason reason) {
  const bool fired = reason == DropReason::None;
  pass.frame.events.push_back({.type = fired ? EventType::Notify : EventType::NotifyDropped,
                               .notify = pass.catalog.clips[play.clip].notifies[key].name,
                               .clip = play.clip,
                               .key = key,
                               .reason = reason,
                               .weight = weight,
                               .threshold = kSlack});
}

void report_crossed(Pass& pass, const Play& play, const KeyTrack& track) {
  const float weight = firing_weight(pass, play, track);
  DropReason reason = DropReason::None;
  if (negligible(weight)) {
    const bool unheard = play.weights.plain == 0 && pass.is_silent(play.weights);
    if (unheard && play.seek) return;  // Merely put in place for later.
    reason = unheard ? DropReason::SyncFollower : DropReason::BelowThreshold;
  }
  for (const Index key : pass.scratch.crossed_keys) add_notify(pass, play, key, weight, reason);
}

/// The keys that the clip really went past, but that `sweep_of` does not see.
void report_skipped(Pass& pass, const Play& play, const KeyTrack& track, const Sweep& sweep) {
  const float weight = firing_weight(pass, play, track);
  if (negligible(weight)) return;
  const bool far_turn = sweep.low + sweep.high > sweep.end;
  const std::vector<Index>& fired = pass.scratch.crossed_keys;
  for (const Key& key : track.keys) {
    if (below(key.time, 0) || above(key.time, sweep.end)) continue;
    const bool in_turn =
        far_turn ? above(key.time, std::max(sweep.low, sweep.high)) || alike(key.time, sweep.end)
                 : below(key.time, std::min(sweep.low, sweep.high)) || negligible(key.time);
    if (play.turned && !in_turn) continue;
    if (std::find(fired.begin(), fired.end(), key.notify) != fired.end()) continue;
    add_notify(pass, play, key.notify, weight, DropReason::Skipped);
  }
}

Scratch::Gap gap_around(double time, const ClipTiming& clip) {
  const double margin = safe_margin(clip.length);
  Scratch::Gap gap{0, clip.length};
  for (const KeyTrack& track : clip.key_tracks) {
    const auto next = std::partition_point(track.keys.begin(), track.keys.end(),
                                           [&](const Key& key) { return key.time < time; });
    if (next != track.keys.begin()) gap.low = std::max(gap.low, (next - 1)->time + margin);
    if (next != track.keys.end()) gap.high = std::min(gap.high, next->time - margin);
  }
  return gap;
}

/// Nearly every play is a short step between two keys.
bool stays_in(const Scratch::Gap& gap, const Play& play) {
  const double before = play.time - play.delta;
  return !play.seek && !play.turned && std::min(before, play.time) >= gap.low &&
         std::max(before, play.time) < std::min(gap.high, play.timeline);
}

[[gnu::noinline]] void search_keys(Pass& pass, const Play& play) {
  const ClipTiming& clip = pass.tree.clips[play.clip];
  pass.scratch.gaps[play.clip] = gap_around(play.time, clip);
  if (clip.key_tracks.empty() || (!play.seek && play.delta == 0)) return;
  const Sweep sweep = sweep_of(play, clip);
  const bool may_skip =
      !play.seek && (play.turned ? play.timeline == clip.length
                                 : clip.loop == Loop::Linear && std::abs(play.delta) >= sweep.end);
  std::vector<Index>& crossed = pass.scratch.crossed_keys;
  for (const KeyTrack& track : clip.key_tracks) {
    crossed.clear();
    if (play.seek) {
      collect_seek(track.keys, play, clip.length, crossed);
    } else {
      collect_step(track.keys, sweep, clip.loop, crossed);
    }
    if (!crossed.empty()) report_crossed(pass, play, track);
    if (may_skip) report_skipped(pass, play, track, sweep);
  }
}

}  // namespace

void fire_keys(Pass& pass) {
  for (const Play& play : pass.scratch.plays) {
    if (!stays_in(pass.scratch.gaps[play.clip], play)) search_keys(pass, play);
  }
}

}  // namespace gaitkeeper::sim::godot
