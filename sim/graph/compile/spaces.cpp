#include <fmt/core.h>

#include <utility>

#include "sim/graph/compile/builder.h"

namespace gaitkeeper::sim::graph {

void apply_space_settings(Builder& builder, const BlendDef& written, Index index, Place& place) {
  const SpaceDef& space = written.space;
  if (place.phase != kNone && !space.clock_key.empty()) {
    throw InputError(
        space.clock_key.source, "a blend space in a synced blend plays at that blend's phase",
        fmt::format("Remove `{}`, or the outer blend's `sync`.", space.clock_key.text));
  }
  Blend& blend = builder.graph.blends[index];
  blend.options = space.options;
  blend.runs_without_weight = place.switches->sync_without_weight;
  blend.teleports = !space.time.empty() && space.options.teleport && space.group.empty();
  const bool mutes = blend.teleports || space.options.notifies == SpaceNotifies::None;
  place.muted |= mutes;
  if (mutes || !space.rate.empty() || space.options.rate_axis) place.clock = builder.clock_count++;
  if (!space.rate.empty()) place.scales.push_back(&space.rate);
  builder.deferred.emplace_back([&builder, &space, index, site = site_of(place)] {
    Blend& compiled = builder.graph.blends[index];
    compiled.rate = builder.expression(space.rate, site, expr::kNumber);
    compiled.start = builder.expression(space.start, site, expr::kNumber);
    compiled.time = builder.expression(space.time, site, expr::kNumber);
    for (const auto& [share, text] :
         {std::pair(compiled.start, &space.start), std::pair(compiled.time, &space.time)}) {
      const double value = share.constant ? builder.graph.program.memory[share.slot] : 0;
      if (value >= 0 && value <= 1) continue;
      throw InputError(text->source, fmt::format("{:g} is outside the blend space's cycle", value),
                       "Give a share of the cycle, from 0 to 1.");
    }
  });
}

}  // namespace gaitkeeper::sim::graph
