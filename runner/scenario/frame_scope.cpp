#include "runner/scenario/frame_scope.h"

#include <fmt/core.h>

#include <algorithm>

#include "runner/scenario/names.h"
#include "sim/base/suggest.h"
#include "sim/godot/script/space.h"

namespace gaitkeeper::runner {
namespace {

namespace expr = sim::expr;

enum Query : int {
  kScalar = expr::kSenseCount,
  kVector,
  kDepth,
  kActiveClips,
  kState,
  kStateTime,
  kInState,
  kStateWeight,
  kClipWeight,
  kMaskedWeight,
  kClipTime,
  kCurve,
  kNotify,
  kNotifyDropped,
  kNotifyActive,
};

/// These need the graph's movement settings, which a frame does not have.
bool is_prediction(const std::string& name) {
  return name == "stop_distance" || name == "pivot_distance" || name == "gravity";
}

double sum_over_clip(const sim::Frame& frame, sim::Index clip, double sim::ClipFrame::*field) {
  double sum = 0;
  for (const sim::ClipFrame& playing : frame.clips)
    sum += playing.clip == clip ? playing.*field : 0;
  return sum;
}

double time_of_heaviest(const sim::Frame& frame, sim::Index clip) {
  const sim::ClipFrame* heaviest = nullptr;
  for (const sim::ClipFrame& playing : frame.clips) {
    if (playing.clip == clip && (heaviest == nullptr || playing.weight > heaviest->weight))
      heaviest = &playing;
  }
  return heaviest == nullptr ? 0 : heaviest->time;
}

bool has_event(const sim::Frame& frame, sim::EventType type, sim::Index notify) {
  return std::any_of(frame.events.begin(), frame.events.end(), [&](const sim::Event& event) {
    return event.type == type && event.notify == notify;
  });
}

}  // namespace

std::optional<expr::Term> FrameScope::name(expr::Compiler& compiler, const std::string& name,
                                           const expr::Syntax& syntax) {
  if (const sim::Index index = sim::index_of(catalog_.variables, name); index != sim::kNone) {
    return variable(compiler, index, syntax);
  }
  if (name == "depth") return compiler.host(expr::kNumber, kDepth);
  if (name == "active_clips") return compiler.host(expr::kNumber, kActiveClips);
  if (name == "state" || name == "state_time") return about_machine(compiler, syntax);
  if (is_prediction(name)) {
    compiler.fail(syntax, fmt::format("an expectation cannot read '{}'", name),
                  "Keep it in one of the graph's variables, and read that.");
  }
  if (catalog_.engine == sim::Engine::Godot) return sim::godot::compile_space_sense(compiler, name);
  return expr::compile_sense(compiler, name);
}

std::optional<expr::Term> FrameScope::call(expr::Compiler& compiler, const expr::Syntax& call) {
  if (catalog_.engine == sim::Engine::Godot) {
    if (auto term = sim::godot::compile_space_call(compiler, call)) return term;
  }
  const std::string& name = call.text;
  const auto subject = [&](const auto& range, std::string_view kind) {
    compiler.require_arguments(call, 1, 1, kind);
    return compiler.choice_argument(call.children[0], sim::names_of(range), kind);
  };
  if (name == "state" || name == "state_time" || name == "depth")
    return about_machine(compiler, call);
  if (name == "in_state" || name == "state_weight") return about_state(compiler, call);
  if (name == "weight") return weight(compiler, call);
  if (name == "var") return variable(compiler, subject(catalog_.variables, "variable"), call);
  if (name == "masked_weight")
    return compiler.host(expr::kNumber, kMaskedWeight, subject(catalog_.clips, "clip"));
  if (name == "clip_time")
    return compiler.host(expr::kNumber, kClipTime, subject(catalog_.clips, "clip"));
  if (name == "curve")
    return compiler.host(expr::kNumber, kCurve, subject(catalog_.curves, "curve"));
  if (name != "notify" && name != "notify_dropped" && name != "notify_active") return std::nullopt;
  remembers_ = remembers_ || name == "notify_active";
  const Query query = name == "notify"           ? kNotify
                      : name == "notify_dropped" ? kNotifyDropped
                                                 : kNotifyActive;
  return compiler.host(expr::kBool, query, subject(catalog_.notifies, "notify"));
}

std::vector<std::string> FrameScope::known() const {
  std::vector<std::string> names = sim::names_of(catalog_.variables);
  names.insert(names.end(), {"depth", "active_clips", "state", "state_time", "in_state",
                             "state_weight", "weight", "masked_weight", "clip_time", "curve",
                             "notify", "notify_dropped", "notify_active", "var"});
  for (const std::string& sense : expr::sense_names()) {
    if (!is_prediction(sense)) names.push_back(sense);
  }
  return names;
}

expr::Term FrameScope::variable(expr::Compiler& compiler, sim::Index index,
                                const expr::Syntax& syntax) const {
  const sim::VariableInfo& info = catalog_.variables[index];
  // What a Godot expression reads has no type until the scenario sets it.
  sim::ValueKind kind = info.initial.kind;
  for (const Input& input : scenario_.timeline.inputs) {
    if (kind != sim::ValueKind::Null) break;
    const bool sets = input.kind == InputKind::Value || input.kind == InputKind::Noise;
    if (sets && scenario_.timeline.channels[input.channel].variable == index)
      kind = input.command.value.kind;
  }
  if (kind == sim::ValueKind::Null) {
    compiler.fail(syntax, fmt::format("'{}' never has a value", info.name),
                  "Set it in the timeline.");
  }
  const bool is_enum = kind == sim::ValueKind::Text && !info.choices.empty();
  const expr::Type type =
      is_enum ? expr::Type::one_of(info.choices) : expr::Type{expr::kind_of(kind)};
  return compiler.host(type, type.kind == expr::Kind::Vector ? kVector : kScalar, index);
}

sim::Index FrameScope::machine_argument(const expr::Compiler& compiler,
                                        const expr::Syntax& syntax) const {
  const sim::Index machine = find_machine(catalog_, compiler.name_argument(syntax));
  return machine != sim::kNone
             ? machine
             : compiler.choice_argument(syntax, sim::names_of(catalog_.machines), "machine");
}

expr::Term FrameScope::about_machine(expr::Compiler& compiler, const expr::Syntax& syntax) {
  compiler.require_arguments(syntax, 0, 1, "machine");
  if (catalog_.machines.empty())
    compiler.fail(syntax, "the graph has no state machine", "Ask about clips.");
  const bool named = !syntax.children.empty();
  const sim::Index machine = named ? machine_argument(compiler, syntax.children[0]) : 0;
  if (syntax.text == "depth")
    return compiler.host(expr::kNumber, kDepth, named ? machine : sim::kNone);
  if (syntax.text == "state_time") {
    remembers_ = true;
    return compiler.host(expr::kNumber, kStateTime, machine);
  }
  std::vector<std::string> states = sim::names_of(catalog_.machines[machine].states);
  states.emplace_back();
  for (const std::string& state : states) compiler.string(state);
  return compiler.host(expr::Type::one_of(std::move(states)), kState, machine);
}

expr::Term FrameScope::about_state(expr::Compiler& compiler, const expr::Syntax& call) const {
  compiler.require_arguments(call, 1, 2, "state, machine");
  const expr::Syntax& state = call.children[0];
  const bool asks_if = call.text == "in_state";
  const auto ask = [&](sim::Index machine, sim::Index index) {
    return compiler.host(asks_if ? expr::kBool : expr::kNumber, asks_if ? kInState : kStateWeight,
                         machine, {compiler.number(index)});
  };
  const auto qualified = find_qualified_state(catalog_, compiler.name_argument(state));
  if (qualified && call.children.size() == 1) return ask(qualified->machine, qualified->state);
  std::vector<sim::Index> machines = machines_with_state(catalog_, compiler.name_argument(state));
  if (call.children.size() == 2) machines = {machine_argument(compiler, call.children[1])};
  if (machines.size() > 1) {
    const std::string name = compiler.name_argument(state);
    compiler.fail(state,
                  fmt::format("several machines have a state '{}': {}", name,
                              machine_names(catalog_, machines)),
                  fmt::format("Say which: {}({}, \"{}\").", call.text, name,
                              catalog_.machines[machines[0]].name));
  }
  const sim::Index index = compiler.choice_argument(
      state,
      machines.empty() ? all_state_names(catalog_)
                       : sim::names_of(catalog_.machines[machines[0]].states),
      "state");
  return ask(machines[0], index);
}

expr::Term FrameScope::weight(expr::Compiler& compiler, const expr::Syntax& call) const {
  compiler.require_arguments(call, 1, 2, "clip or state");
  const std::string name = compiler.name_argument(call.children[0]);
  std::vector<std::string> names = sim::names_of(catalog_.clips);
  if (call.children.size() == 2 ||
      (sim::index_of(names, name) == sim::kNone && find_qualified_state(catalog_, name))) {
    return about_state(compiler, call);
  }
  for (std::string& state : all_state_names(catalog_)) names.push_back(std::move(state));
  const sim::Index index = compiler.choice_argument(call.children[0], names, "clip or state");
  return index < sim::count(catalog_.clips) ? compiler.host(expr::kNumber, kClipWeight, index)
                                            : about_state(compiler, call);
}

void FrameHost::call(int function, sim::Index subject, const double* arguments, double* result) {
  if (function < expr::kSenseCount) {
    const double dt = sim::to_seconds(history_.span, rate_);
    expr::read_sense(function, {frame_.movement, controls_, nullptr, dt, frame_.time, frame_.tick},
                     result);
  } else if (function >= sim::godot::kFirstSpaceCall) {
    sim::godot::run_space_call(function, arguments, result);
  } else if (function == kVector) {
    for (int i = 0; i < 3; ++i) result[i] = frame_.variables[subject].data[i];
  } else {
    *result = answer(function, subject, arguments);
  }
}

double FrameHost::answer(int function, sim::Index subject, const double* arguments) const {
  switch (function) {
    case kDepth:
      return subject == sim::kNone ? frame_.depth() : frame_.machines[subject].depth;
    case kActiveClips:
      return sim::count(frame_.clips);
    case kState:
      return sim::symbol_of(state_name(catalog_, subject, frame_.machines[subject].state));
    case kStateTime:
      return sim::to_seconds(frame_.tick + 1 - history_.entered[subject], rate_);
    case kInState:
      return frame_.machines[subject].state == arguments[0];
    case kStateWeight:
      for (const sim::StateWeight& entry : frame_.weights_of(subject)) {
        if (entry.state == arguments[0]) return entry.weight;
      }
      return 0;
    case kClipWeight:
      return sum_over_clip(frame_, subject, &sim::ClipFrame::weight);
    case kMaskedWeight:
      return sum_over_clip(frame_, subject, &sim::ClipFrame::masked_weight);
    case kClipTime:
      return time_of_heaviest(frame_, subject);
    case kCurve:
      return frame_.curves[subject];
    case kNotify:
      return has_event(frame_, sim::EventType::Notify, subject) ||
             has_event(frame_, sim::EventType::NotifyBegin, subject);
    case kNotifyDropped:
      return has_event(frame_, sim::EventType::NotifyDropped, subject);
    case kNotifyActive:
      return history_.open_notifies[subject] > 0;
    default:
      return frame_.variables[subject].data.x;
  }
}

}  // namespace gaitkeeper::runner
