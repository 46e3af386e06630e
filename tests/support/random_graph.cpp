#include "tests/support/random_graph.h"

#include <fmt/core.h>

#include "sim/math/blend_curve.h"
#include "tests/support/paths.h"

namespace gaitkeeper::test {
namespace {

constexpr int kRandomClips = 5;

/// Each draw is its own statement, since the order in which arguments are evaluated varies.
class GraphWriter {
 public:
  explicit GraphWriter(sim::Random& random) : random_(random) {}

  std::string graph() {
    text_ = "parameters: {x0: 0, x1: 0, x2: 0, x3: 0}\nmax_depth: 1000\n";
    text_ += "blend_profiles: {Feet: {bones: [{bone: Lean, factor: 0.5}]}}\nclips:\n";
    for (int i = 0; i < kRandomClips; ++i) clip(i);
    text_ += "root: {";
    machine(2);
    return text_ + "}\n";
  }

 private:
  void one_of(const std::vector<std::string>& choices) {
    text_ += choices[random_.below(sim::count(choices))];
  }
  void number(const std::string& before, int limit, double unit = 1) {
    text_ += fmt::format("{}{:g}", before, random_.below(limit) * unit);
  }

  void clip(int index) {
    const double length = 0.1 * (1 + random_.below(9));
    const auto mannequin = source_dir() / "scenarios/lyra/mannequin.glb";
    text_ += fmt::format("  c{0}: {{gltf: '{1}', animation: {0}, length: {2:g}", index,
                         mannequin.string(), length);
    one_of({"", ", loop: true", ", loop: true"});
    number(", curves: {Lean: [[0, 0], [1, ", 90);
    number("]]}, notifies: [{name: step, at: ", 5, length / 4);
    number(fmt::format("}}, {{name: window{}, at: ", index), 3, length / 4);
    text_ += fmt::format(", until: {:g}}}]", length * (random_.chance(0.5) ? 0.75 : 1));
    one_of({"", ", markers: [{name: l, at: 0.01}, {name: r, at: 0.08}]"});
    text_ += "}\n";
  }

  void player() {
    number("clip: c", kRandomClips);
    one_of({"", "", ", rate: 2", ", rate: 3 * x0 - 1"});
  }

  void input(const std::string& key, int depth) {
    text_ += ", " + key + ": {";
    node(depth - 1);
    text_ += '}';
  }

  void node(int depth) {
    const int kind = depth == 0 ? 0 : random_.below(9);
    if (kind <= 3) {
      player();
      one_of({"", "", ", sync_group: g", ", sync_group: {name: g, role: always_leader}"});
      return;
    }
    if (kind == 4) return machine(depth - 1);
    if (kind == 5) {
      text_ += "blend_space_1d: {x: x1, sync: true";
      one_of({"", ", grid: {x: [0, 1, 3]}", ", weight_speed: 3", ", smoothing: {x: {time: 0.2}}",
              ", smoothing: {x: {time: 0.2, type: cubic}}, scale_rate: x"});
      one_of({"", ", sync_group: g", ", markers: true, sync_group: g", ", cycle: speeds",
              ", loop: false, notifies: heaviest"});
      text_ += ", points: [{at: 0.2, ";
      player();
      text_ += "}, {at: 0.8, ";
      player();
      text_ += "}]";
    } else if (kind == 8) {
      text_ += "select: {by: x0 < 0.5, duration: 0.15";
      one_of({"", ", profile: Feet", ", inactive_cases: update", ", blend: inertial"});
      text_ += ", cases: {true: {duration: 0.3, ";
      node(depth - 1);
      text_ += '}';
      input("false", depth);
      text_ += '}';
    } else if (kind == 6) {
      text_ += "one_shot: {fire: x2 > 0.6, abort: x3 > 0.9, fade_in: 0.1, fade_out: 0.1";
      input("base", depth);
      input("shot", depth);
    } else {
      text_ += "blend2: {amount: 2 * x3 - 0.5";
      one_of({"", ", filter: [Lean]"});
      input("a", depth);
      input("b", depth);
    }
    text_ += '}';
  }

  void transition(int states) {
    number("{from: S", states);
    number(", to: S", states);
    number(", when: x", 4);
    one_of({" > 0.5", " > 0.1", " < 0.3", " > 0.2 and state_time > 0.1", " < 0.8, auto: true"});
    number(", priority: ", 3);
    number(", duration: ", 6, 0.07);
    text_ += ", curve: ";
    one_of(sim::blend_curve_names());
    one_of({"", "", "", ", interruptible: false", ", blend: inertial", ", profile: Feet"});
    text_ += '}';
  }

  void machine(int depth) {
    const int states = 2 + random_.below(4);
    text_ += "machine: {semantics: ";
    one_of({"standard", "unreal"});
    one_of({"", ", exits: source_and_target", ", interrupt: always", ", max_transitions: 2"});
    one_of({"", ", auto_clock: state", ", shorten_return: true", ", notify_states: every_tick"});
    text_ += ", states: {";
    for (int i = 0; i < states; ++i) {
      text_ += fmt::format("{}S{}: {{", i == 0 ? "" : ", ", i);
      one_of({"", "notifies: {left: step}, ", "always_reset: true, "});
      node(depth);
      text_ += '}';
    }
    text_ += "}, transitions: [";
    for (int i = 0; i < 3 * states; ++i) {
      if (i > 0) text_ += ", ";
      transition(states);
    }
    text_ += "]}";
  }

  sim::Random& random_;
  std::string text_;
};

}  // namespace

std::string random_graph(sim::Random& random) { return GraphWriter(random).graph(); }

void random_step(sim::Random& random, sim::Character& character, sim::Explanation* why) {
  if (random.chance(0.2)) {
    character.apply({sim::Verb::Set, random.below(4), sim::Value::number(random.unit())});
  }
  character.step({}, random.chance(0.02) ? 20 : 1, why);
}

}  // namespace gaitkeeper::test
