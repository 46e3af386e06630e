#include "tests/support/random_graph.h"

#include <fmt/core.h>

#include <array>

#include "sim/math/blend_curve.h"
#include "tests/support/paths.h"

namespace gaitkeeper::test {
namespace {

constexpr int kRandomClips = 5;
constexpr int kRandomMontages = 2;
constexpr sim::Index kLinkedVariable = 4;  // It follows x0 to x3.

/// Each draw is its own statement, since the order in which arguments are evaluated varies.
class GraphWriter {
 public:
  explicit GraphWriter(sim::Random& random) : random_(random) {}

  std::string graph() {
    text_ = "parameters: {x0: 0, x1: 0, x2: 0, x3: 0}\nmax_depth: 1000\n";
    text_ += "blend_profiles: {Feet: {bones: [{bone: Lean, factor: 0.5}]}}\nclips:\n";
    for (int i = 0; i < kRandomClips; ++i) clip(i);
    montages();
    text_ += "nodes:\n";
    for (; caches_ < 2; ++caches_) {
      text_ += fmt::format("  n{}: {{", caches_);
      node(1);
      text_ += "}\n";
    }
    implementations();
    text_ += "root: {slot: {input: {";
    machine(2);
    return text_ + "}}}\n";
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

  void montages() {
    text_ += "montages:\n";
    for (int i = 0; i < kRandomMontages; ++i) {
      number(fmt::format("  m{}: {{clips: [c0, c", i), kRandomClips);
      one_of({"]", "], slot: Inner", "], slot: Inner, group: other", "], stop_group: false"});
      one_of({"", ", blend_in: 0", ", blend_in: {blend: inertial}", ", blend_in: {profile: Feet}"});
      one_of({"", ", trigger_time: 0", ", sections: [{name: A, at: 0, next: A}]"});
      text_ += fmt::format(", notifies: [{{name: own{}, at: 0.05, until: 0.15}}]}}\n", i);
    }
  }

  /// Each has a variable of its own that moves a blend, so that a new instance shows.
  void implementations() {
    text_ += "linked: I0\nimplementations:\n";
    for (int i = 0; i < 2; ++i) {
      text_ += fmt::format("  I{}: {{variables: {{age: 0}}, update: age += dt", i);
      one_of({"", ", blend_in: -1", ", blend_out: 0.1"});
      text_ += ", layers: {arms: {blend2: {amount: age % 1, a: {input_pose: body}";
      input("b", 2);
      text_ += "}}}}\n";
    }
    has_layers_ = true;
  }

  /// Additives are filtered and a rest pose is only added, so that clips' weights still sum to 1.
  void blueprint_node(int depth) {
    const int kind = random_.below(8);
    if (kind <= 1 && caches_ > 0) return number("cached: n", caches_);
    if (kind == 2 && has_layers_) {
      text_ += "layer: {name: arms, inputs: {body: {";
      node(depth - 1);
      text_ += "}}";
    } else if (kind == 3) {
      number("random: {clips: [c0, {clip: c1, plays: [1, 3], rate: [0.5, 2]}], blend_in: ", 3, 0.1);
      one_of({"", ", shuffle: true"});
    } else if (kind == 4) {
      text_ += "multi_blend: {inputs: [{weight: 0.1, clip: c2}, {weight: 'smooth(x1 - 0.3, 5)', ";
      node(depth - 1);
      text_ += "}]";
    } else if (kind == 5) {
      one_of({"add: {additive: {rest: true}", "add: {additive: {clip: c3}, reference: c0",
              "aim_offset: {x: x0, points: [{at: 0, clip: c3}, {at: 1, clip: c4}]"});
      text_ += ", amount: x2 - 0.2, filter: [Lean, {subtree: spine}]";
      input("base", depth);
    } else {
      one_of({"slot: {name: Inner, ", "modify_curve: {curves: {Lean: x0}, amount: x3, ",
              "inertialize: {"});
      text_ += "input: {";
      node(depth - 1);
      text_ += '}';
    }
    text_ += '}';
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
    const int kind = depth == 0 ? 0 : random_.below(15);
    if (kind >= 9) return blueprint_node(depth);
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
      one_of({"", ", filter: [Lean]", ", filter: [{subtree: spine}], space: mesh"});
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
  int caches_{};  ///< Those written so far, which later nodes may read.
  bool has_layers_{};
};

}  // namespace

std::string random_graph(sim::Random& random) { return GraphWriter(random).graph(); }

void random_step(sim::Random& random, sim::Character& character, sim::Explanation* why) {
  if (random.chance(0.2)) {
    character.apply({sim::Verb::Set, random.below(4), sim::Value::number(random.unit())});
  }
  if (random.chance(0.03)) {
    constexpr std::array kNames{"I0", "I1", "none"};
    character.apply({sim::Verb::Set, kLinkedVariable, sim::Value::text(kNames[random.below(3)])});
  }
  if (random.chance(0.02)) {
    const auto action = random.chance(0.5) ? sim::MontageAction::Play : sim::MontageAction::Stop;
    character.apply(
        {.verb = sim::Verb::Montage, .montage = {action, random.below(kRandomMontages)}});
  }
  character.step({}, random.chance(0.02) ? 20 : 1, why);
}

}  // namespace gaitkeeper::test
