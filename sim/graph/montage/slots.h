#pragma once

#include <algorithm>

#include "sim/graph/run/tick.h"

/// Where montages enter the graph.
namespace gaitkeeper::sim::graph {

/// Fixes what the slots show in this tick, whatever its statements go on to ask for.
void sample_tracks(Tick& tick);

void update_slot(Tick& tick, Index node, const Visit& visit);
[[nodiscard]] Range propose_slot(Tick& tick, const Node& node);
void add_slot_motion(Tick& tick);
/// Adds the slots' clips to the frame.
void record_slots(Tick& tick);

/// Calls `visit(segment, stretch)` for each part of `way` on a track, in its clip's time.
template <typename Visitor>
void for_each_clip_stretch(const MontageTrack& track, const Stretch& way, Visitor visit) {
  const double low = std::min(way.from, way.to);
  const double high = std::max(way.from, way.to);
  const Index segments = count(track.segments);
  for (Index i = 0; i < segments; ++i) {
    const Segment& segment = track.segments[way.backward ? segments - 1 - i : i];
    if (has_reached(low, segment.end) || !has_reached(high, segment.begin)) continue;
    if ((way.closes || way.backward) && has_reached(segment.begin, high)) continue;
    const auto time = [&](double position) {
      return segment.clip_time(std::clamp(position, segment.begin, segment.end));
    };
    visit(segment, Stretch{time(way.from), time(way.to), way.backward,
                           way.opens || !has_reached(low, segment.begin),
                           way.closes || has_reached(high, segment.end)});
  }
}

}  // namespace gaitkeeper::sim::graph
