#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "runner/load/godot/tree/builder.h"
#include "sim/godot/model.h"
#include "sim/math/random.h"
#include "tests/godot/scene.h"

namespace gaitkeeper::test {
namespace {

using sim::godot::FastPaths;

/// Every kind of node, with random settings. Each statement draws once, so that the order of
/// evaluation does not matter.
class RandomScene {
 public:
  explicit RandomScene(sim::Random& random) : random_(random) {}

  std::string text() {
    std::string clips;
    for (int clip = 0; clip < kClips; ++clip) {
      clips += fmt::format("\"c{}\": {},", clip, add_clip());
    }
    const std::string library = add("Library", fmt::format("_data = {{{}}}\n", clips));
    const std::string root = random_.chance(0.5) ? add_machine(0) : add_blend_tree(0);
    return fmt::format(
        "{}[node name=\"Tree\" type=\"AnimationTree\"]\ntree_root = {}\nlibraries/ = {}\n{}", text_,
        root, library, choose({{"deterministic", 2}}));
  }

 private:
  static constexpr int kClips = 4;

  /// Whole ticks, where tolerances decide.
  double seconds(int most_tenths) { return random_.below(most_tenths * 2 + 1) / 20.0; }

  std::string add(const std::string& type, const std::string& body) {
    text_ += fmt::format("[sub_resource type=\"Animation{}\" id=\"{}\"]\n{}", type, ++ids_, body);
    return fmt::format("SubResource(\"{}\")", ids_);
  }

  /// Each setting with the number of its values, or 0 for a time.
  std::string choose(const std::vector<std::pair<std::string, int>>& settings) {
    std::string lines;
    for (const auto& [name, size] : settings) {
      lines += fmt::format("{} = {}\n", name, size == 0 ? seconds(3) : random_.below(size));
    }
    return lines;
  }

  std::string add_clip() {
    const double length = 0.2 + seconds(8);
    const double second_key = 0.05 + seconds(static_cast<int>(length * 10));
    return add("", fmt::format(R"(length = {0}
{1}tracks/0/type = "method"
tracks/0/path = NodePath("Calls")
tracks/0/keys = {{"times": PackedFloat32Array(0, {2}), "values": [{3}, {3}]}}
tracks/1/type = "value"
tracks/1/path = NodePath(".:x")
tracks/1/keys = {{"times": PackedFloat32Array(0, {2}), "values": [0.0, 1.0]}}
)",
                               length, choose({{"loop_mode", 3}}), second_key,
                               R"({"args": [], "method": &"step"})"));
  }

  std::string add_any(int depth) {
    const int kind = depth > 2 ? 5 : random_.below(6);
    if (kind == 0) return add_machine(depth);
    if (kind == 1) return add_blend_tree(depth);
    if (kind == 2) return add_space(depth);
    std::string body = fmt::format("animation = \"c{}\"\n", random_.below(kClips));
    if (random_.chance(0.25)) {
      body += "timeline_length = 0.5\n" + choose({{"play_mode", 2},
                                                  {"advance_on_start", 2},
                                                  {"use_custom_timeline", 2},
                                                  {"stretch_time_scale", 2},
                                                  {"loop_mode", 3}});
    }
    return add("NodeAnimation", body);
  }

  std::string add_space(int depth) {
    std::string body = choose({{"blend_mode", 3}, {"sync", 2}});
    for (int i = 0; i < 2; ++i) {
      body += fmt::format("blend_point_{0}/node = {1}\nblend_point_{0}/pos = {0}\n", i,
                          add_any(depth + 1));
    }
    return add("NodeBlendSpace1D", body);
  }

  std::string add_machine(int depth) {
    std::string body = choose({{"state_machine_type", 2}, {"reset_ends", 2}});
    std::string edges =
        R"("Start", "a", )" + add("NodeStateMachineTransition", "advance_mode = 2\n");
    for (const char* state : {"a", "b", "c"}) {
      body += fmt::format("states/{}/node = {}\n", state, add_any(depth + 1));
      for (const std::string to : {"a", "b", "c", "End"}) {
        if (to == state || random_.chance(0.5)) continue;
        std::string edge = choose({{"advance_mode", 3},
                                   {"switch_mode", 3},
                                   {"xfade_time", 0},
                                   {"reset", 2},
                                   {"break_loop_at_end", 2},
                                   {"priority", 2}});
        if (!random_.chance(0.25)) edge += fmt::format("advance_condition = \"to_{}\"\n", to);
        if (random_.chance(0.15)) edge += "xfade_curve = SubResource(\"curve\")\n";
        edges +=
            fmt::format(R"(, "{}", "{}", {})", state, to, add("NodeStateMachineTransition", edge));
      }
    }
    return add("NodeStateMachine", fmt::format("{}transitions = [{}]\n", body, edges));
  }

  std::string add_blend_tree(int depth) {
    constexpr std::array kTypes{"TimeScale",  "TimeSeek", "Blend2", "Add2",
                                "Transition", "OneShot",  "OneShot"};
    const int kind = random_.below(sim::count(kTypes));
    std::string settings = choose({{"sync", 2},
                                   {"filter_enabled", 2},
                                   {"xfade_time", 0},
                                   {"fadein_time", 0},
                                   {"fadeout_time", 0},
                                   {"mix_mode", 2},
                                   {"autorestart", 2},
                                   {"autorestart_delay", 0},
                                   {"explicit_elapse", 2}});
    settings += "filters = [\"Calls\"]\ninput_count = 2\n";
    std::string body =
        fmt::format("nodes/Op/node = {}\n", add(std::string("Node") + kTypes[kind], settings));
    std::string wires = R"("output", 0, "Op")";
    for (int port = 0; port < (kind < 2 ? 1 : 2); ++port) {
      body += fmt::format("nodes/In{}/node = {}\n", port, add_any(depth + 1));
      wires += fmt::format(R"(, "Op", {0}, "In{0}")", port);
    }
    return add("NodeBlendTree", fmt::format("{}node_connections = [{}]\n", body, wires));
  }

  sim::Random& random_;
  int ids_{};
  std::string text_{R"([gd_scene format=3]
[sub_resource type="Curve" id="curve"]
_data = [Vector2(0, 0), 0.0, 0.0, 0, 0, Vector2(1, 0.8), 0.0, 0.0, 0, 0]
)"};
};

std::vector<sim::Command> possible_commands(const sim::Model& model) {
  std::vector<sim::Command> commands;
  for (const sim::VariableInfo& variable : model.catalog().variables) {
    if (!variable.settable) continue;
    std::vector<sim::Literal> values;
    for (const std::string& name : variable.choices)
      values.push_back({sim::Value::text(name), name});
    if (variable.initial.kind == sim::ValueKind::Bool) {
      values = {
          {sim::Value::boolean(false)}, {sim::Value::boolean(false)}, {sim::Value::boolean(true)}};
    } else if (variable.initial.kind == sim::ValueKind::Integer) {
      values = {{sim::Value::integer(1)}, {sim::Value::integer(2)}, {sim::Value::integer(3)}};
    } else if (variable.initial.kind == sim::ValueKind::Number) {
      for (const double number : {-1.0, 0.0, 0.3, 1.0})
        values.push_back({sim::Value::number(number)});
    }
    for (const sim::Literal& value : values)
      commands.push_back(model.bind_set(variable.name, value, {}));
  }
  for (const sim::MachineInfo& machine : model.catalog().machines) {
    for (const char* state : {"a", "b", "c"}) {
      commands.push_back(model.bind_request(sim::Verb::Travel, machine.name, state, {}));
    }
    commands.push_back(model.bind_request(sim::Verb::Start, machine.name, "b", {}));
    commands.push_back(model.bind_request(sim::Verb::Next, machine.name, "", {}));
    commands.push_back(model.bind_request(sim::Verb::Stop, machine.name, "", {}));
  }
  return commands;
}

TEST(GodotFastPaths, EachGivesTheFramesOfTheGeneralCode) {
  constexpr int kSeeds = 120;
  // The general code, then each fast path alone, and then all of them.
  constexpr std::array<FastPaths, 6> kVariants{{{false, false, false, false},
                                                {true, false, false, false},
                                                {false, true, false, false},
                                                {false, false, true, false},
                                                {false, false, false, true},
                                                {}}};
  Workspace files;
  int events = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    sim::Random random(seed);
    const auto file = files.write("scene.tscn", RandomScene(random).text());
    const auto scene = runner::godot::load_animation_tree(file, "", {});
    sim::godot::Definition definition = runner::godot::TreeBuilder(scene).build();
    std::vector<std::unique_ptr<sim::Model>> models;
    std::vector<std::unique_ptr<sim::Character>> twins;
    for (const FastPaths& variant : kVariants) {
      definition.tree.fast_paths = variant;
      models.push_back(std::make_unique<sim::godot::TreeModel>(definition));
      twins.push_back(models.back()->spawn({.rate = 20}));
    }
    const std::vector<sim::Command> commands = possible_commands(*models[0]);
    for (int step = 0; step < 150; ++step) {
      const int command = random.chance(0.25) ? random.below(sim::count(commands)) : -1;
      const sim::Ticks span = random.chance(0.025) ? 15 : 1;
      for (std::size_t variant = 0; variant < twins.size(); ++variant) {
        if (command >= 0) twins[variant]->apply(commands[command]);
        twins[variant]->step({}, span, nullptr);
        ASSERT_TRUE(same_frame(twins[0]->frame(), twins[variant]->frame()))
            << "seed " << seed << ", variant " << variant << ", step " << step;
      }
      events += sim::count(twins[0]->frame().events);
    }
  }
  EXPECT_GT(events, 20 * kSeeds);
}

}  // namespace
}  // namespace gaitkeeper::test
