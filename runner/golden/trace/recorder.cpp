#include "runner/golden/trace/recorder.h"

#include <fmt/core.h>

#include "sim/pose/pose.h"

namespace gaitkeeper::runner::golden {

Recorder::Recorder(const sim::Catalog& catalog, const sim::Symbols& symbols, TraceHeader header)
    : catalog_(&catalog),
      symbols_(&symbols),
      header_(std::move(header)),
      clips_(catalog.clips.size()),
      notifies_(catalog.notifies.size()) {
  for (const sim::MachineInfo& machine : catalog.machines) {
    machines_.push_back({Name(machine.name), std::vector<Name>(machine.states.size())});
  }
  const auto members_of = [&](Channel channel, const auto& candidates) {
    std::vector<Member> members;
    for (const std::string& name : header_.entry(channel).members) {
      const sim::Index index = sim::index_of(candidates, name);
      if (index != sim::kNone) members.push_back({Name(name), index});
    }
    return members;
  };
  curves_ = members_of(Channel::Curves, catalog.curves);
  variables_ = members_of(Channel::Variables, catalog.variables);
  bones_ = members_of(Channel::Bones, catalog.skeleton.bones);
}

const TraceFrame& Recorder::record(const sim::Frame& frame, const sim::Pose* pose) {
  frame_.clear();
  frame_.tick = frame.tick;
  for (sim::Index machine = 0; machine < sim::count(machines_); ++machine) {
    const sim::MachineFrame& entry = frame.machines[machine];
    const Name name = machines_[machine].name;
    if (entry.state != sim::kNone) {
      frame_.machines.push_back({name, state_name(machine, entry.state), entry.depth});
    }
    if (!header_.has(Channel::Weights)) continue;
    for (const sim::StateWeight& weight : frame.weights_of(machine)) {
      frame_.weights.push_back({name, state_name(machine, weight.state), weight.weight});
    }
  }
  if (header_.has(Channel::Clips)) {
    for (const sim::ClipFrame& played : frame.clips) {
      const sim::Clip& clip = catalog_->clips[played.clip];
      frame_.clips.push_back({clip_name(played.clip), played.time, played.weight,
                              played.masked_weight, clip.loop ? clip.length : 0});
    }
  }
  for (const sim::Event& event : frame.events) {
    if (header_.has(event.type)) add_event(event);
  }
  add_values(frame, pose);
  return frame_;
}

Name Recorder::state_name(sim::Index machine, sim::Index state) {
  if (state == sim::kNone) return {};
  Name& name = machines_[machine].states[state];
  if (name.empty()) name = Name(catalog_->machines[machine].states[state].name);
  return name;
}

Name Recorder::clip_name(sim::Index clip) {
  if (clip == sim::kNone) return {};
  if (clips_[clip].empty()) clips_[clip] = Name(catalog_->clips[clip].name);
  return clips_[clip];
}

void Recorder::add_event(const sim::Event& event) {
  TraceEvent& added = frame_.events.emplace_back(TraceEvent{event.type, event.reason});
  if (sim::is_notify(event.type)) {
    Name& notify = notifies_[event.notify];
    if (notify.empty()) notify = Name(catalog_->notifies[event.notify]);
    added.owner = clip_name(event.clip);
    added.name = notify;
    added.weight = event.weight;
    added.threshold = event.threshold;
    return;
  }
  added.owner = machines_[event.machine].name;
  added.from = state_name(event.machine, event.from);
  added.name = state_name(event.machine, event.to);
  if (event.type == sim::EventType::Transition && event.transition != sim::kNone) {
    added.fade = event.fade;
  }
}

void Recorder::add_values(const sim::Frame& frame, const sim::Pose* pose) {
  using sim::Value;
  if (header_.has(Channel::Movement)) {
    static const std::array kNames{Name("crouching"), Name("on_ground"), Name("position"),
                                   Name("velocity"), Name("yaw")};
    const sim::MovementState& movement = frame.movement;
    const std::array values{Value::boolean(movement.crouching), Value::boolean(movement.on_ground),
                            Value::vector(movement.position), Value::vector(movement.velocity),
                            Value::number(movement.yaw)};
    for (std::size_t i = 0; i < values.size(); ++i) {
      add_value(Channel::Movement, kNames[i], values[i]);
    }
  }
  if (header_.has(Channel::RootMotion)) {
    static const Name kTranslation("translation");
    static const Name kYaw("yaw");
    add_value(Channel::RootMotion, kTranslation, Value::vector(frame.root_motion.translation));
    add_value(Channel::RootMotion, kYaw, Value::number(frame.root_motion.yaw));
  }
  for (const Member& curve : curves_) {
    add_value(Channel::Curves, curve.name, Value::number(frame.curves[curve.index]));
  }
  for (const Member& variable : variables_) {
    add_value(Channel::Variables, variable.name, frame.variables[variable.index]);
  }
  if (pose == nullptr) return;
  for (const Member& bone : bones_) {
    add_value(Channel::Bones, bone.name,
              Value::vector(sim::model_position(catalog_->skeleton, *pose, bone.index)));
  }
}

void Recorder::add_value(Channel channel, Name name, const sim::Value& value) {
  static const Name kTrue("true");
  static const Name kFalse("false");
  static const Name kNull("null");
  if (value.is_vector()) {
    for (int axis = 0; axis < (value.kind == sim::ValueKind::Vector2 ? 2 : 3); ++axis) {
      frame_.values.push_back({channel, static_cast<char>('x' + axis), name, value.data[axis]});
    }
  } else if (value.is_number()) {
    frame_.values.push_back({channel, 0, name, value.data.x});
  } else if (value.kind == sim::ValueKind::Text) {
    Name& word = texts_[value.data.x];
    if (word.empty()) word = Name(fmt::format("\"{}\"", symbols_->text(value.data.x)));
    frame_.values.push_back({channel, 0, name, 0, word});
  } else {
    const Name truth = value.data.x != 0 ? kTrue : kFalse;
    frame_.values.push_back(
        {channel, 0, name, 0, value.kind == sim::ValueKind::Null ? kNull : truth});
  }
}

}  // namespace gaitkeeper::runner::golden
