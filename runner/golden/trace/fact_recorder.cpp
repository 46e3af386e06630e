#include "runner/golden/trace/fact_recorder.h"

#include <map>

namespace gaitkeeper::runner::golden {
namespace {

SharedTrackSet make_track_set(const std::string& name, std::string_view mode,
                              const std::vector<sim::TrackShare>& tracks) {
  std::map<std::string_view, double> sorted;
  for (const sim::TrackShare& track : tracks) sorted[track.track] = track.share;
  TrackSet set{Name(name), Name(mode)};
  for (const auto& [track, share] : sorted) set.shares.push_back({Name(track), share});
  return std::make_shared<const TrackSet>(std::move(set));
}

}  // namespace

SharedTrackSet track_set_of(const sim::ProfileInfo& profile) {
  if (profile.tracks.empty()) return nullptr;
  return make_track_set(profile.name, profile.scales_time ? "time_factor" : "weight_factor",
                        profile.tracks);
}

FactRecorder::FactRecorder(const sim::Model& model, TraceHeader header)
    : model_(&model),
      header_(std::move(header)),
      latest_clips_(model.catalog().players.size(), sim::kNone),
      filters_(model.catalog().filters.size()) {}

void FactRecorder::record(const sim::Frame& frame, Facts& facts) {
  if (!std::exchange(started_, true) && header_.has(Channel::Motion)) {
    for (const auto& [name, value] : model_->mixer_settings()) {
      facts.settings.push_back({Name(name), Name(value)});
    }
    add_clip(sim::kNone, facts);
  }
  for (const sim::MontageFrame& instance : frame.montages) {
    const sim::Index timeline = model_->catalog().montages[instance.montage].timeline;
    if (header_.has(Channel::Motion) && clips_.insert(timeline).second) add_clip(timeline, facts);
  }
  for (const sim::PlayerFrame& playing : frame.players) {
    if (std::exchange(latest_clips_[playing.player], playing.clip) == playing.clip) continue;
    if (header_.has(Channel::Motion) && clips_.insert(playing.clip).second) {
      add_clip(playing.clip, facts);
    }
    if (header_.has(Channel::Blends)) add_play(playing, facts);
  }
}

void FactRecorder::add_clip(sim::Index index, Facts& facts) const {
  ClipFact fact;
  for (const auto& [kind, name, sketch] : model_->signature(index)) {
    if (kind == sim::TrackKind::Property && !header_.has(Channel::Properties, name)) continue;
    fact.tracks.push_back({kind, Name(name), sketch});
  }
  if (index != sim::kNone) {
    const sim::Clip& clip = model_->catalog().clips[index];
    fact.clip = Name(clip.name);
    fact.length = clip.length;
    if (clip.loop) fact.loop = clip.ping_pong ? LoopMode::PingPong : LoopMode::Loop;
  } else if (fact.tracks.empty()) {
    return;
  }
  facts.clips.push_back(std::move(fact));
}

void FactRecorder::add_play(const sim::PlayerFrame& playing, Facts& facts) {
  const sim::Catalog& catalog = model_->catalog();
  const sim::PlayerInfo& player = catalog.players[playing.player];
  std::vector<sim::Index> key = player.filters;
  key.insert(key.end(), {playing.clip, player.machine, player.state, player.synced ? 1 : 0});
  if (!plays_.insert(std::move(key)).second) return;

  PlayFact& play = facts.plays.emplace_back();
  play.clip = Name(catalog.clips[playing.clip].name);
  play.synced = player.synced;
  for (sim::Index at = player.machine, state = player.state; at != sim::kNone;) {
    const sim::MachineInfo& machine = catalog.machines[at];
    play.states.insert(play.states.begin(), {Name(machine.name), Name(machine.states[state].name)});
    at = machine.parent;
    state = machine.parent_state;
  }
  for (const sim::Index index : player.filters) {
    const sim::FilterInfo& filter = catalog.filters[index];
    if (!filters_[index]) {
      filters_[index] =
          make_track_set(filter.name, filter.additive ? "add" : "blend", filter.tracks);
    }
    play.filters.push_back(filters_[index]);
  }
}

}  // namespace gaitkeeper::runner::golden
