#include "runner/scenario/playback.h"

namespace gaitkeeper::runner {

Playback::Playback(const Scenario& scenario, bool poses)
    : scenario_(&scenario),
      inputs_(scenario.timeline, scenario.ticks),
      character_(scenario.model->spawn({scenario.rate, scenario.start, poses})),
      frame_(&character_->frame()) {}

Playback::Playback(const Playback& other)
    : scenario_(other.scenario_),
      inputs_(other.inputs_),
      character_(other.character_->clone()),
      frame_(&character_->frame()) {}

Playback& Playback::operator=(const Playback& other) { return *this = Playback(other); }

}  // namespace gaitkeeper::runner
