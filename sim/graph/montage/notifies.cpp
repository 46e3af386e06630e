#include "sim/graph/montage/notifies.h"

#include <algorithm>
#include <span>

#include "sim/graph/montage/slots.h"
#include "sim/graph/run/notifies.h"

namespace gaitkeeper::sim::graph {
namespace {

bool is_passed(const NotifySpan& span, const Stretch& way) {
  const auto is_beyond = [&](double time, bool inclusive) {
    return !has_reached(time, span.end) || (inclusive && has_reached(span.begin, time));
  };
  if (way.backward) return !has_reached(span.begin, way.from) && is_beyond(way.to, true);
  const bool reached =
      way.closes ? !has_reached(span.begin, way.to) : has_reached(way.to, span.begin);
  return reached && is_beyond(way.from, way.opens);
}

void collect_keys(Tick& tick, Index clip, const Stretch& way, double weight, bool heard,
                  std::span<const BranchingPoint> branching) {
  const double threshold = tick.graph.montages.switches.notify_threshold;
  const std::vector<NotifySpan>& spans = tick.graph.clips[clip].notify_spans;
  for (Index key = 0; key < count(spans); ++key) {
    if (!is_passed(spans[key], way)) continue;
    if (std::ranges::count(branching, key, &BranchingPoint::key) > 0) continue;
    Event verdict = judge_weight(tick, clip, key, weight, threshold);
    if (!heard) {
      verdict.type = EventType::NotifyDropped;
      verdict.reason = DropReason::IdleSlot;
    }
    deliver_montage_notify(tick, verdict);
  }
}

}  // namespace

void collect_montage_notifies(Tick& tick) {
  for (const MontageStretch& stretch : tick.state.montages.stretches) {
    if (stretch.interrupted) continue;
    collect_keys(tick, tick.graph.catalog.montages[stretch.montage].timeline, stretch.way,
                 stretch.weight, true, tick.graph.montages.all[stretch.montage].branching);
  }
}

void collect_slot_notifies(Tick& tick) {
  const MontageState& state = tick.state.montages;
  for (const MontageStretch& stretch : state.stretches) {
    if (stretch.interrupted) continue;
    for (const MontageTrack& track : tick.graph.montages.all[stretch.montage].tracks) {
      const bool relevant = state.relevant[track.slot] >= tick.state.step - 1;
      for_each_clip_stretch(track, stretch.way, [&](const Segment& segment, const Stretch& way) {
        collect_keys(tick, segment.clip, way, stretch.weight, relevant, {});
      });
    }
  }
}

bool is_branching_state_open(const Tick& tick, Index notify) {
  const Catalog& catalog = tick.graph.catalog;
  return std::ranges::any_of(tick.state.montages.open, [&](const auto& open) {
    const Index key = tick.graph.montages.all[open.first].branching[open.second].key;
    return catalog.clips[catalog.montages[open.first].timeline].notifies[key].name == notify;
  });
}

}  // namespace gaitkeeper::sim::graph
