#include "sim/model/frame.h"

#include <algorithm>
#include <array>

namespace gaitkeeper::sim {

int Frame::depth() const {
  int deepest = 0;
  for (const MachineFrame& machine : machines) deepest = std::max(deepest, machine.depth);
  return deepest;
}

std::string_view name_of(EventType type) {
  constexpr std::array<std::string_view, 15> kNames{
      "transition",  "transition_blocked", "state_left", "state_entered",
      "blend_start", "blend_interrupt",    "blend_end",  "state_fully_blended",
      "notify",      "notify_begin",       "notify_end", "notify_dropped",
      "audio",       "animation",          "blend"};
  return kNames[static_cast<std::size_t>(type)];
}

std::string_view name_of(DropReason reason) {
  constexpr std::array<std::string_view, 5> kNames{"", "below_threshold", "sync_follower",
                                                   "lighter_sample", "skipped"};
  return kNames[static_cast<std::size_t>(reason)];
}

}  // namespace gaitkeeper::sim
