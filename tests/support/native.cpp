#include "tests/support/native.h"

#include <fmt/core.h>

#include <limits>

#include "runner/load/graph/graph.h"
#include "sim/base/suggest.h"
#include "tests/support/workspace.h"

namespace gaitkeeper::test {
namespace {

std::string subject_of(const sim::Catalog& catalog, const sim::Event& event) {
  if (sim::is_notify(event.type)) {
    const bool dropped = event.type == sim::EventType::NotifyDropped;
    return catalog.notifies[event.notify] +
           (dropped ? fmt::format(" {}", name_of(event.reason)) : "");
  }
  if (sim::is_montage(event.type)) return catalog.montages[event.montage].name;
  const std::vector<sim::StateInfo>& states = catalog.machines[event.machine].states;
  return (event.from == sim::kNone ? "" : states[event.from].name + '>') + states[event.to].name;
}

}  // namespace

std::shared_ptr<const sim::Model> native_model(const std::string& yaml) {
  return runner::load_native_graph(runner::yaml::parse(yaml, "test.graph.yaml"));
}

std::string native_error(const std::string& yaml) {
  return error_from([&] { static_cast<void>(native_model(yaml)); });
}

Native::Native(const std::string& yaml, double rate, bool poses)
    : model_(native_model(yaml)), character_(model_->spawn({.rate = rate, .poses = poses})) {}

Native& Native::apply(const std::string& parameter, const sim::Literal& literal) {
  character_->apply(model_->bind_set(parameter, literal, {}));
  return *this;
}

Native& Native::set(const std::string& parameter, bool value) {
  return apply(parameter, {sim::Value::boolean(value)});
}

Native& Native::set(const std::string& parameter, double value) {
  return apply(parameter, {sim::Value::number(value)});
}

Native& Native::set(const std::string& parameter, int value) {
  return apply(parameter, {sim::Value::integer(value)});
}

Native& Native::set(const std::string& parameter, const char* value) {
  return apply(parameter, {sim::Value::text(value), value});
}

void Native::advance(int span, sim::Explanation* explanation) {
  character_->step(controls, span, explanation);
  for (const sim::Event& event : frame().events) {
    log_.push_back(
        fmt::format("{} {} {}", frame().tick, name_of(event.type), subject_of(catalog(), event)));
  }
}

Native& Native::step(int ticks) {
  for (int i = 0; i < ticks; ++i) advance(1, nullptr);
  return *this;
}

Native& Native::hitch(int ticks) {
  advance(ticks, nullptr);
  return *this;
}

sim::Explanation Native::explain() {
  sim::Explanation explanation;
  advance(1, &explanation);
  return explanation;
}

std::string Native::state(sim::Index machine) const {
  const sim::Index state = frame().machines.at(machine).state;
  return state == sim::kNone ? "" : catalog().machines[machine].states[state].name;
}

double Native::weight(const std::string& state, sim::Index machine) const {
  const sim::Index index = require_name(catalog().machines.at(machine).states, state, "state", {});
  for (const sim::StateWeight& entry : frame().weights_of(machine)) {
    if (entry.state == index) return entry.weight;
  }
  return 0;
}

double Native::clip_weight(const std::string& clip) const {
  const sim::Index index = require_name(catalog().clips, clip, "clip", {});
  double weight = 0;
  for (const sim::ClipFrame& entry : frame().clips) {
    if (entry.clip == index) weight += entry.weight;
  }
  return weight;
}

double Native::clip_time(const std::string& clip) const {
  const sim::Index index = require_name(catalog().clips, clip, "clip", {});
  for (const sim::ClipFrame& entry : frame().clips) {
    if (entry.clip == index) return entry.time;
  }
  return std::numeric_limits<double>::quiet_NaN();
}

double Native::curve(const std::string& name) const {
  return frame().curves[sim::require_name(catalog().curves, name, "curve", {})];
}

const sim::Value& Native::value(const std::string& variable) const {
  return frame().variables[require_name(catalog().variables, variable, "variable", {})];
}

std::string Native::text(const std::string& variable) const {
  return to_string(value(variable), catalog().symbols);
}

std::vector<std::string> Native::finding_codes() const {
  std::vector<std::string> codes;
  for (const sim::Finding& finding : catalog().findings) codes.emplace_back(name_of(finding.code));
  return codes;
}

std::vector<std::string> Native::log(const std::string& type) const {
  std::vector<std::string> lines;
  for (const std::string& line : log_) {
    if (line.substr(line.find(' ') + 1).starts_with(type)) lines.push_back(line);
  }
  return lines;
}

}  // namespace gaitkeeper::test
