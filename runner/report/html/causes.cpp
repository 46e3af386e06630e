#include "runner/report/html/causes.h"

#include <algorithm>
#include <array>

namespace gaitkeeper::runner::html {
namespace {

constexpr std::array<std::string_view, 6> kFateWords{
    "false", "outranked", "blocked", "waits for the fade", "waits for the clip's end", "taken"};

int axis_count(const sim::Value& value) {
  return value.kind == sim::ValueKind::Vector3 ? 3 : value.kind == sim::ValueKind::Vector2 ? 2 : 1;
}

void write_edge(JsonWriter& json, const sim::MachineInfo& machine, sim::Index transition) {
  const sim::TransitionInfo& edge = machine.transitions[transition];
  json.begin_object().key("from").text(state_name(machine, edge.from));
  json.key("to").text(state_name(machine, edge.to)).key("rule").text(edge.rule);
  if (edge.duration) json.key("duration").number(rounded(*edge.duration, 1e6));
  json.key("priority").number(edge.priority);
  json.key("source").text(sim::to_string(edge.source)).end_object();
}

}  // namespace

InputLog::InputLog(const Scenario& scenario) : scenario_(&scenario), cursor_(scenario.timeline) {
  for (const InputChannel& channel : scenario.timeline.channels) values_.push_back(channel.initial);
}

void InputLog::add(const Playback& playback, bool shown) {
  const sim::Ticks tick = playback.frame().tick;
  while (const Input* entry = cursor_.next(tick)) {
    if (shown) entries_.emplace_back(tick, entry);
  }
  for (const AppliedCommand& applied : playback.commands()) {
    if (applied.command.verb != sim::Verb::Set || applied.input == nullptr) continue;
    values_[applied.input->channel] = applied.command.value;
  }
  if (!shown) return;

  const sim::Controls& controls = playback.controls();
  values_[InputChannel::kMove] = sim::Value::vector(controls.move);
  values_[InputChannel::kYaw] = sim::Value::number(controls.yaw);
  values_[InputChannel::kCrouch] = sim::Value::boolean(controls.crouch);
  for (sim::Index c = 0; c < sim::count(values_); ++c) {
    const InputChannel& channel = scenario_->timeline.channels[c];
    if (channel.source.line == 0 || c == InputChannel::kJump) continue;
    const sim::Value& value = values_[c];
    for (int axis = 0; axis < axis_count(value); ++axis) {
      ValueSeries& series = series_[{c, axis}];
      if (series.channel.empty()) series = {"inputs", channel.name};
      if (value.is_vector()) series.axis = "xyz"[axis];
      const bool numeric = value.is_number() || value.is_vector();
      series.words.add(tick, numeric ? "" : sim::to_string(value, scenario_->symbols));
      if (numeric) series.numbers.add(tick, value.data[axis]);
    }
  }
}

void InputLog::write(JsonWriter& json) const {
  json.key("inputs").begin_array();
  for (const auto& entry : series_) entry.second.write(json);
  json.end_array().key("entries").begin_array();
  for (const auto& [tick, entry] : entries_) {
    json.begin_array().number(static_cast<double>(tick));
    json.text(describe_input(*scenario_, *entry)).end_array();
  }
  json.end_array();
}

void ReasonLog::add(const sim::Frame& frame, const sim::Explanation& explanation,
                    bool every_machine) {
  for (sim::MachineExplanation machine : explanation.machines) {
    const auto concerns_it = [&](const sim::Event& event) {
      return needs_reason(event) && event.machine == machine.machine;
    };
    if (!every_machine && std::none_of(frame.events.begin(), frame.events.end(), concerns_it))
      continue;
    const bool keeps_false = every_exit_ || every_machine;
    std::erase_if(machine.exits, [&](const sim::ExitExplanation& exit) {
      return exit.transition == sim::kNone || (!keeps_false && exit.fate == sim::Fate::False);
    });
    reasons_.emplace_back(frame.tick, std::move(machine));
  }
}

void ReasonLog::write(JsonWriter& json) const {
  const std::vector<sim::MachineInfo>& machines = scenario_->catalog().machines;
  std::vector<std::pair<sim::Index, sim::Index>> edges;
  std::map<std::pair<sim::Index, sim::Index>, sim::Index> places;
  json.key("reasons").begin_array();
  for (const auto& [tick, reason] : reasons_) {
    json.begin_object().key("tick").number(static_cast<double>(tick));
    json.key("machine").text(machines[reason.machine].name).key("exits").begin_array();
    for (const sim::ExitExplanation& exit : reason.exits) {
      const auto [place, added] =
          places.try_emplace({reason.machine, exit.transition}, sim::count(edges));
      if (added) edges.push_back(place->first);
      json.begin_array().number(place->second);
      json.text(kFateWords.at(static_cast<std::size_t>(exit.fate))).text(exit.detail).begin_array();
      for (const sim::Operand& operand : exit.operands) {
        json.begin_array().text(operand.text);
        json.text(sim::to_string(operand.value, scenario_->symbols)).end_array();
      }
      json.end_array().end_array();
    }
    json.end_array().end_object();
  }
  json.end_array().key("edges").begin_array();
  for (const auto& [machine, transition] : edges) write_edge(json, machines[machine], transition);
  json.end_array();
}

}  // namespace gaitkeeper::runner::html
