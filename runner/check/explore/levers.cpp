#include "runner/check/explore/levers.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "runner/check/findings/findings.h"
#include "runner/load/yaml/read.h"
#include "runner/load/yaml/write.h"
#include "runner/scenario/condition.h"
#include "runner/scenario/playback.h"

namespace gaitkeeper::runner::explore {
namespace {

using sim::Value;
using sim::ValueKind;

/// A scenario's noise would otherwise crowd out the values near thresholds.
constexpr std::size_t kMostGivenValues = 8;

/// The numbers and quoted strings in the expressions that mention a name.
struct Mentioned {
  std::set<double> numbers;
  std::set<std::string> strings;
  bool as_vector{};
  bool as_null{};

  void scan(std::string_view text, const std::string& name) {
    for (const char* member : {".x", ".y", ".z", ".length"}) {
      as_vector = as_vector || text.find(name + member) != std::string_view::npos;
    }
    as_null = as_null || text.find(name + " == null") != std::string_view::npos ||
              text.find(name + " != null") != std::string_view::npos;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const char c = text[at];
      if (c == '"' || c == '\'') {
        const std::size_t close = std::min(text.find(c, at + 1), text.size());
        strings.emplace(text.substr(at + 1, close - at - 1));
        at = close;
      } else if (c >= '0' && c <= '9' &&
                 (at == 0 ||
                  std::string_view(" (<>=-*/+,[").find(text[at - 1]) != std::string_view::npos)) {
        double number = 0;
        const char* end = std::from_chars(text.data() + at, text.data() + text.size(), number).ptr;
        numbers.insert(at > 0 && text[at - 1] == '-' ? -number : number);
        at = end - text.data() - 1;
      }
    }
  }
};

class LeverFinder {
 public:
  explicit LeverFinder(const Scenario& scenario)
      : scenario_(scenario), catalog_(scenario.catalog()), thresholds_(rule_thresholds(catalog_)) {
    levers_.symbols = scenario.symbols;
    std::set<std::string> rules;
    for (const sim::MachineInfo& machine : catalog_.machines) {
      for (const sim::TransitionInfo& edge : machine.transitions) rules.insert(edge.rule);
      for (const sim::StateInfo& state : machine.states) rules.insert(state.rule);
    }
    for (const std::string& rule : rules) rules_.push_back(with_definitions(rule, catalog_));
    for (const Expectation& expectation : scenario.expectations) {
      for (const auto& condition : {expectation.trigger, expectation.condition}) {
        if (condition) claims_ += with_definitions(condition->text(), catalog_) + " ; ";
      }
    }
  }

  Levers find(sim::Ticks horizon) && {
    add_controls();
    for (sim::Index i = 0; i < sim::count(catalog_.variables); ++i) {
      const sim::VariableInfo& info = catalog_.variables[i];
      if (info.settable)
        levers_.all.push_back({LeverKind::Set, info.name, {sim::Verb::Set, i, info.initial}});
    }
    record_given(horizon);
    for (Lever& lever : levers_.all) {
      if (lever.kind == LeverKind::Set) choose_values(lever);
    }
    add_travels();
    if (const yaml::Node* ranges = scenario_.document->find("explore")) {
      for (const yaml::Node& entry : yaml::as_map(*ranges)) apply_range(levers_, entry, scenario_);
    }
    for (sim::Index i = 0; i < sim::count(levers_.all); ++i) {
      if (levers_.all[i].varied) levers_.varied.push_back(i);
    }
    return std::move(levers_);
  }

 private:
  void add_controls() {
    const auto add = [&](LeverKind kind, const std::string& name) -> Lever& {
      // An expectation may watch movement that the graph itself ignores.
      const bool read = sim::index_of(catalog_.controls_read, name) != sim::kNone ||
                        mentions(claims_, name) || (catalog_.has_movement && watches_movement());
      const Value& initial = scenario_.timeline.channels[levers_.all.size()].initial;
      return levers_.all.emplace_back(
          Lever{kind, name, {sim::Verb::Set, sim::kNone, initial}, read});
    };
    Lever& move = add(LeverKind::Move, "move");
    move.ranged = ValueKind::Vector2;
    move.highest = 1;
    Lever& yaw = add(LeverKind::Yaw, "yaw");
    yaw.ranged = ValueKind::Number;
    yaw.lowest = -180;
    yaw.highest = 180;
    for (const double angle : {0, 90, -90, 180}) yaw.favourites.push_back(Value::number(angle));
    add(LeverKind::Crouch, "crouch").favourites = {Value::boolean(false), Value::boolean(true)};
    add(LeverKind::Jump, "jump").favourites = {Value::boolean(true)};
    Lever& hitch = levers_.all.emplace_back(Lever{LeverKind::Hitch, "hitch", {}, false});
    for (const double seconds : {0.1, 0.3, 0.7, 1.2, 3.0})
      add_favourite(hitch, Value::integer(std::ceil(seconds * scenario_.rate)));
  }

  [[nodiscard]] bool watches_movement() const {
    const std::vector<std::string> names{"speed",    "velocity",  "local_velocity", "acceleration",
                                         "position", "on_ground", "crouching"};
    return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
      return mentions(claims_, name) && sim::index_of(catalog_.variables, name) == sim::kNone;
    });
  }

  sim::Index request_lever(const sim::Command& command, const std::string& machine,
                           const std::string& state) {
    const std::vector<std::string> verbs{"set", "travel", "start", "next", "stop"};
    std::string fields = machine.empty() ? "" : "machine: " + yaml::to_scalar(machine);
    if (!state.empty()) fields += (fields.empty() ? "to: " : ", to: ") + yaml::to_scalar(state);
    const std::string name =
        fmt::format("{}: {{{}}}", verbs[static_cast<std::size_t>(command.verb)], fields);
    for (sim::Index i = 0; i < sim::count(levers_.all); ++i) {
      const sim::Command& known = levers_.all[i].command;
      if (known.verb == command.verb && known.target == command.target &&
          known.state == command.state)
        return i;
    }
    levers_.all.push_back({LeverKind::Request, name, command, true});
    return sim::count(levers_.all) - 1;
  }

  /// Only to where an edge waits for it: a travel to anywhere else is a teleport.
  void add_travels() {
    for (const sim::MachineInfo& machine : catalog_.machines) {
      for (const sim::TransitionInfo& edge : machine.transitions) {
        if (!machine.takes_requests || !edge.on_request || edge.disabled) continue;
        const std::string& state = machine.states[edge.to].name;
        try {
          request_lever(
              scenario_.model->bind_request(sim::Verb::Travel, machine.name, state, edge.source),
              machine.name, state);
        } catch (const sim::InputError&) {
          continue;  // No script can ask this of the engine either.
        }
      }
    }
  }

  void record_command(const AppliedCommand& applied, sim::Ticks at) {
    const sim::Command& command = applied.command;
    if (command.verb != sim::Verb::Set) {
      levers_.given.push_back(
          {at, request_lever(command, applied.input->machine, applied.input->state), {}});
      return;
    }
    for (sim::Index i = Levers::kHitch + 1; i < sim::count(levers_.all); ++i) {
      Lever& lever = levers_.all[i];
      if (lever.kind != LeverKind::Set || lever.command.target != command.target) continue;
      const bool first_value =
          at == 0 && catalog_.variables[command.target].initial.kind == ValueKind::Null;
      // A scenario cannot unset a Godot variable as the end of a pulse does; null is the nearest.
      const bool unsets = command.value.kind == ValueKind::Null;
      const Value value =
          unsets ? scenario_.model->bind_set(lever.name, {}, {}).value : command.value;
      levers_.given.push_back({at, i, value, first_value});
      if (first_value) lever.command.value = command.value;
      if (lever.favourites.size() < kMostGivenValues) add_favourite(lever, command.value);
    }
  }

  void record_given(sim::Ticks horizon) {
    sim::Controls before;
    before.yaw = scenario_.start.yaw;
    for (Playback playback(scenario_); !playback.done() && playback.next_tick() < horizon;) {
      const sim::Ticks at = playback.next_tick();
      bool stopped = false;
      try {
        playback.advance();
      } catch (const sim::InputError&) {
        stopped = true;  // The search meets the same error, and reports it.
      }
      const sim::Controls& now = playback.controls();
      Actions& given = levers_.given;
      if (now.move != before.move)
        given.push_back({at, InputChannel::kMove, Value::vector(now.move)});
      if (now.yaw != before.yaw) given.push_back({at, InputChannel::kYaw, Value::number(now.yaw)});
      if (now.crouch != before.crouch)
        given.push_back({at, InputChannel::kCrouch, Value::boolean(now.crouch)});
      if (now.jump) given.push_back({at, InputChannel::kJump, Value::boolean(true)});
      if (playback.span() > 1)
        given.push_back({at, Levers::kHitch, Value::integer(static_cast<double>(playback.span()))});
      for (const AppliedCommand& applied : playback.commands()) record_command(applied, at);
      before = now;
      if (stopped) return;
    }
  }

  [[nodiscard]] Mentioned mentioned_with(const std::string& name) const {
    Mentioned found;
    for (const std::string& rule : rules_) {
      if (mentions(rule, name)) found.scan(rule, name);
    }
    found.numbers.clear();
    for (const Threshold& threshold : thresholds_) {
      if (!mentions(threshold.operand, name)) continue;
      found.numbers.insert(threshold.value);
      // `abs(x) > 2` turns at -2 as well.
      if (threshold.operand != name) found.numbers.insert(-threshold.value);
    }
    if (mentions(claims_, name)) found.scan(claims_, name);
    return found;
  }

  void choose_values(Lever& lever) {
    const sim::VariableInfo& info = catalog_.variables[lever.command.target];
    const Mentioned mentioned = mentioned_with(info.name);
    const bool untyped = info.initial.kind == ValueKind::Null;
    lever.varied = (info.read || mentions(claims_, info.name)) &&
                   !(untyped && looks_constant(info.name) && !lever.favourites.empty());
    add_favourite(lever, info.initial);
    const ValueKind guess = mentioned.as_vector          ? ValueKind::Vector3
                            : !mentioned.numbers.empty() ? ValueKind::Number
                            : !info.choices.empty() || !mentioned.strings.empty() ? ValueKind::Text
                                                                                  : ValueKind::Bool;
    const ValueKind kind = lever.favourites.empty() ? guess : lever.favourites[0].kind;
    if (kind == ValueKind::Bool) {
      lever.favourites = {Value::boolean(false), Value::boolean(true)};
    } else if (kind == ValueKind::Text) {
      std::vector<std::string> texts = info.choices;
      if (texts.empty()) texts.assign(mentioned.strings.begin(), mentioned.strings.end());
      // A script's string can also be none of those that the rules name.
      if (untyped) texts.emplace_back("other");
      for (const std::string& text : texts) {
        levers_.symbols.add(text);
        add_favourite(lever, Value::text(text));
      }
    } else {
      choose_numbers(lever, kind, mentioned.numbers);
    }
    if (untyped && mentioned.as_null)
      lever.favourites.push_back(scenario_.model->bind_set(info.name, {}, {}).value);
  }

  static void choose_numbers(Lever& lever, ValueKind kind, const std::set<double>& thresholds) {
    lever.ranged = kind;
    const bool is_vector = Value{kind}.is_vector();
    lever.lowest = is_vector || lever.name.ends_with("/blend_position") ? -1 : 0;
    // A OneShot's requests are 1 to 3.
    lever.highest = kind == ValueKind::Integer ? 3 : 1;
    const auto widen = [&](double number) {
      lever.lowest = std::min(lever.lowest, is_vector ? -std::abs(number) : number);
      lever.highest = std::max(lever.highest, is_vector ? std::abs(number) : number);
    };
    for (const double threshold : thresholds) {
      const double step = kind == ValueKind::Integer ? 1 : std::abs(threshold) >= 100 ? 1 : 0.01;
      for (const double near :
           {rounded(threshold - step, 9), threshold, rounded(threshold + step, 9)}) {
        if (!is_vector)
          add_favourite(lever,
                        {kind, {kind == ValueKind::Integer ? std::floor(near) : near, 0, 0}});
      }
      widen(std::ceil(std::abs(threshold) * 1.5) * (threshold < 0 ? -1 : 1) + 0.0);
    }
    for (const Value& value : lever.favourites) {
      for (int i = 0; i < 3; ++i) widen(value.data[i]);
    }
  }

  const Scenario& scenario_;
  const sim::Catalog& catalog_;
  std::vector<Threshold> thresholds_;
  std::vector<std::string> rules_;
  std::string claims_;  ///< The expectations' expressions.
  Levers levers_;
};

}  // namespace

bool looks_constant(const std::string& name) {
  const std::size_t last = name.rfind('.') + 1;
  return name.size() > last + 1 &&
         name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789", last) == std::string::npos;
}

Levers find_levers(const Scenario& scenario, sim::Ticks horizon) {
  return LeverFinder(scenario).find(horizon);
}

}  // namespace gaitkeeper::runner::explore
