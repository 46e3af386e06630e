#include <algorithm>

#include "sim/godot/property/interpolation.h"
#include "sim/godot/tick/pass.h"
#include "sim/godot/tick/sweep.h"

namespace gaitkeeper::sim::godot {
namespace {

/// A sound or a clip can start in its middle, so any seek starts the last one before it.
void collect_seek(const KeyTrack& track, const Play& play, double clip_length,
                  std::vector<Index>& crossed) {
  const bool resumes = track.kind != KeyKind::Notify;
  const Index key = resumes ? nearest_key(track.times, play.time) : key_sought(track.times, play);
  if (key == kNone || track.stops[key]) return;
  const double time = track.times[key];
  const bool in_clip = time > -kSlack && clip_length - time > -kSlack;
  if (in_clip || alike(play.time, time)) crossed.push_back(key);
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
  if (pass.tree.deterministic) return weight;
  const float total = total_weight(pass, track);
  return negligible(total) ? 0 : weight / total;
}

void add_event(Pass& pass, const Play& play, Index notify, float weight, DropReason reason) {
  const Notify& key = pass.catalog.clips[play.clip].notifies[notify];
  const EventType type = reason != DropReason::None    ? EventType::NotifyDropped
                         : key.kind == KeyKind::Notify ? EventType::Notify
                         : key.kind == KeyKind::Audio  ? EventType::Audio
                                                       : EventType::Animation;
  pass.frame.events.push_back({.type = type,
                               .notify = key.name,
                               .clip = play.clip,
                               .key = notify,
                               .reason = reason,
                               .weight = weight,
                               .threshold = kSlack});
}

void report_crossed(Pass& pass, const Play& play, const KeyTrack& track) {
  const float weight = firing_weight(pass, play, track);
  if (track.kind != KeyKind::Notify) {
    // Quirk: of several sounds or clips in one step, only the last starts. A sound starts
    // even without weight, which only sets its volume.
    const Index last = track.notifies[pass.scratch.crossed_keys.back()];
    const bool starts = track.kind == KeyKind::Audio
                            ? pass.tree.deterministic || !negligible(total_weight(pass, track))
                            : !negligible(weight);
    if (last != kNone && starts) add_event(pass, play, last, weight, DropReason::None);
    return;
  }
  DropReason reason = DropReason::None;
  if (negligible(weight)) {
    const bool unheard = play.weights.plain == 0 && pass.is_silent(play.weights);
    if (unheard && play.seek) return;  // Merely put in place for later.
    reason = unheard ? DropReason::SyncFollower : DropReason::BelowThreshold;
  }
  for (const Index key : pass.scratch.crossed_keys) {
    add_event(pass, play, track.notifies[key], weight, reason);
  }
}

/// The keys that the clip really went past, but that `sweep_of` does not see.
void report_skipped(Pass& pass, const Play& play, const KeyTrack& track, const Sweep& sweep) {
  const float weight = firing_weight(pass, play, track);
  if (negligible(weight)) return;
  const bool far_turn = sweep.low + sweep.high > sweep.end;
  const std::vector<Index>& fired = pass.scratch.crossed_keys;
  for (Index key = 0; key < count(track.times); ++key) {
    const double time = track.times[key];
    if (below(time, 0) || above(time, sweep.end)) continue;
    const bool in_turn =
        far_turn ? above(time, std::max(sweep.low, sweep.high)) || alike(time, sweep.end)
                 : below(time, std::min(sweep.low, sweep.high)) || negligible(time);
    if (play.turned && !in_turn) continue;
    if (std::find(fired.begin(), fired.end(), key) != fired.end()) continue;
    add_event(pass, play, track.notifies[key], weight, DropReason::Skipped);
  }
}

Scratch::Gap gap_around(double time, const ClipTiming& clip) {
  const double margin = safe_margin(clip.length);
  Scratch::Gap gap{0, clip.length};
  for (const KeyTrack& track : clip.key_tracks) {
    const auto next = std::lower_bound(track.times.begin(), track.times.end(), time);
    if (next != track.times.begin()) gap.low = std::max(gap.low, *(next - 1) + margin);
    if (next != track.times.end()) gap.high = std::min(gap.high, *next - margin);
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
  if (pass.tree.fast_paths.key_gaps) pass.scratch.gaps[play.clip] = gap_around(play.time, clip);
  if (clip.key_tracks.empty() || (!play.seek && play.delta == 0)) return;
  const Sweep sweep = sweep_of(play, clip);
  const bool may_skip =
      !play.seek && (play.turned ? play.timeline == clip.length
                                 : clip.loop == Loop::Linear && std::abs(play.delta) >= sweep.end);
  std::vector<Index>& crossed = pass.scratch.crossed_keys;
  for (const KeyTrack& track : clip.key_tracks) {
    crossed.clear();
    if (play.seek) {
      collect_seek(track, play, clip.length, crossed);
    } else {
      collect_step(track.times, sweep, clip.loop, crossed);
    }
    if (!crossed.empty()) report_crossed(pass, play, track);
    if (may_skip && track.kind == KeyKind::Notify) report_skipped(pass, play, track, sweep);
  }
}

}  // namespace

void fire_keys(Pass& pass) {
  for (const Play& play : pass.scratch.plays) {
    const bool meets_none =
        pass.tree.fast_paths.key_gaps && stays_in(pass.scratch.gaps[play.clip], play);
    if (!meets_none) search_keys(pass, play);
  }
}

}  // namespace gaitkeeper::sim::godot
