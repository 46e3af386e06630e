#include "tests/mutation/observer.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "runner/scenario/playback.h"
#include "sim/pose/pose.h"

namespace gaitkeeper::test {
namespace {

/// By name, each in units of its tolerance. What is not listed is 0.
using Sight = std::map<std::string, double>;

constexpr double kSeenWeight = 0.0012;
/// A clip's signature is a mean over its length, so one tick may be further out than its tolerance.
constexpr double kSeenPose = 0.02;

constexpr int kTicksBetweenPoses = 3;

void watch_graph(const sim::Catalog& catalog, const sim::Frame& frame, Sight& sight) {
  for (sim::Index index = 0; index < sim::count(catalog.machines); ++index) {
    const sim::MachineInfo& machine = catalog.machines[index];
    const sim::Index state = frame.machines[index].state;
    if (state != sim::kNone) sight[machine.name + " in " + machine.states[state].name] = 2;
    for (const auto& [weighted, weight] : frame.weights_of(index)) {
      sight[machine.name + " weighs " + machine.states[weighted].name] = weight / kSeenWeight;
    }
  }
  for (const sim::ClipFrame& clip : frame.clips) {
    const std::string& name = catalog.clips[clip.clip].name;
    sight["weight of " + name] += clip.weight / (2 * kSeenWeight);
    sight["masked weight of " + name] += clip.masked_weight / (2 * kSeenWeight);
  }
  for (sim::Index i = 0; i < sim::count(catalog.properties); ++i) {
    std::string part = catalog.properties[i];
    for (const double number : frame.properties[i].numbers())
      sight[part += '+'] = number / kSeenWeight;
  }
  std::string events;
  for (const sim::Event& event : frame.events) {
    if (!sim::is_key(event.type) || event.type == sim::EventType::NotifyDropped) continue;
    const sim::Notify& key = catalog.clips[event.clip].notifies[event.key];
    events += fmt::format("{} {} {}({}) ", name_of(event.type), key.target,
                          catalog.notifies[event.notify], sim::to_string(key.args));
  }
  sight[events] = 2;
}

void watch_outputs(const runner::Playback& playback, Sight& sight) {
  const sim::Catalog& catalog = playback.scenario().catalog();
  const sim::Frame& frame = playback.frame();
  const auto add_vector = [&](const std::string& name, const sim::Vec3& vector) {
    for (int axis = 0; axis < 3; ++axis) sight[name + "xyz"[axis]] = vector[axis] / kSeenPose;
  };
  for (sim::Index i = 0; i < sim::count(catalog.curves); ++i) {
    sight["curve " + catalog.curves[i]] = frame.curves[i] / kSeenPose;
  }
  add_vector("root motion ", frame.root_motion.translation / 10.0);
  add_vector("position ", frame.movement.position);
  for (sim::Index bone = 0; bone < sim::count(catalog.skeleton.bones); ++bone) {
    const std::string& name = catalog.skeleton.bones[bone].name;
    const sim::Transform local = playback.pose()->local(bone);
    add_vector(name + " at ", sim::model_position(catalog.skeleton, *playback.pose(), bone));
    add_vector(name + " scale ", {local.scale[0], local.scale[1], local.scale[2]});
    // Products of a quaternion's parts are the same for its negative.
    for (const int part : {0, 1, 2, 3}) {
      const double factor = local.rotation[part];
      add_vector(fmt::format("{} turn {}", name, part),
                 sim::Vec3(local.rotation[0], local.rotation[1], local.rotation[2]) * factor);
    }
  }
}

Sight watch(runner::Playback& playback) {
  Sight sight;
  watch_graph(playback.scenario().catalog(), playback.advance(), sight);
  if (playback.frame().tick % kTicksBetweenPoses == 0) watch_outputs(playback, sight);
  return sight;
}

}  // namespace

std::string first_visible_difference(const runner::Scenario& before,
                                     const runner::Scenario& after) {
  runner::Playback was(before, true);
  runner::Playback now(after, true);
  while (!was.done()) {
    Sight apart = watch(was);
    for (const auto& [name, value] : watch(now)) apart[name] -= value;
    for (const auto& [name, value] : apart) {
      if (std::abs(value) > 1) return fmt::format("{} in tick {}", name, was.frame().tick);
    }
  }
  return "";
}

}  // namespace gaitkeeper::test
