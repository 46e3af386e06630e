#include "runner/check/verify/observation.h"

#include <algorithm>
#include <cmath>

namespace gaitkeeper::runner::verify {
namespace {

using golden::Name;

/// A time is measured as weight times time in single precision, so a faint clip has none to trust.
constexpr double kLeastTimedWeight = 0.01;
/// Godot leaves 0.00001 where it means nothing.
constexpr double kLeastWeight = 5e-5;

/// Makes the two sides agree where the measurement cannot tell them apart.
void settle_faint_clips(Observation::Clips& simulated, Observation::Clips& engine) {
  for (Observation::Clips* clips : {&simulated, &engine}) {
    std::erase_if(*clips,
                  [](const auto& clip) { return std::abs(clip.second.weight) < kLeastWeight; });
  }
  for (auto& [name, clip] : engine) {
    const auto other = simulated.find(name);
    if (other != simulated.end() && std::abs(clip.weight) < kLeastTimedWeight) {
      clip.time = other->second.time;
    }
  }
}

/// The engine reports no transitions, so on both sides they are read from the changes of state.
golden::TraceFrame trace_frame(sim::Ticks tick, Observation& seen,
                               std::map<std::string, std::string>& earlier_states) {
  golden::TraceFrame frame{.tick = tick};
  for (const auto& [machine, state] : seen.states) {
    frame.machines.push_back({Name(machine), Name(state)});
    const auto earlier = earlier_states.find(machine);
    if (earlier == earlier_states.end() || earlier->second == state) continue;
    frame.events.push_back({.type = sim::EventType::Transition,
                            .owner = Name(machine),
                            .from = Name(earlier->second),
                            .name = Name(state)});
  }
  earlier_states = std::move(seen.states);
  for (const auto& [name, clip] : *seen.clips) {
    frame.clips.push_back({Name(name), clip.time, clip.weight, clip.weight});
  }
  std::sort(seen.calls.begin(), seen.calls.end());
  for (const auto& [clip, method] : seen.calls) {
    frame.events.push_back(
        {.type = sim::EventType::Notify, .owner = Name(clip), .name = Name(method)});
  }
  return frame;
}

}  // namespace

Observation observe(const sim::Frame& frame, const sim::Catalog& catalog) {
  Observation seen{.clips = Observation::Clips()};
  for (sim::Index index = 0; index < sim::count(catalog.machines); ++index) {
    const sim::MachineInfo& machine = catalog.machines[index];
    const sim::Index state = frame.machines[index].state;
    if (state != sim::kNone) seen.states[machine.name] = machine.states[state].name;
  }
  for (const sim::ClipFrame& played : frame.clips) {
    Observation::Clip& clip = (*seen.clips)[catalog.clips[played.clip].name];
    clip.weight += played.weight;
    clip.time += played.weight * played.time;
  }
  for (auto& [name, clip] : *seen.clips) clip.time = clip.weight == 0 ? 0 : clip.time / clip.weight;
  for (const sim::Event& event : frame.events) {
    if (event.type != sim::EventType::Notify) continue;
    seen.calls.emplace_back(catalog.clips[event.clip].name, catalog.notifies[event.notify]);
  }
  return seen;
}

EngineComparison::EngineComparison(double rate, const ToleranceSettings& tolerance)
    : comparison_(rate, tolerance) {}

void EngineComparison::add(sim::Ticks tick, Observation simulated, Observation engine) {
  if (!engine.clips) engine.clips = simulated.clips;
  settle_faint_clips(*simulated.clips, *engine.clips);
  comparison_.add(trace_frame(tick, simulated, simulated_states_),
                  trace_frame(tick, engine, engine_states_));
}

}  // namespace gaitkeeper::runner::verify
