// What each fast path of the Godot tick saves, and what value tracks cost.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <filesystem>
#include <string>
#include <utility>

#include "runner/load/godot/tree/builder.h"
#include "runner/system/atomic_file.h"
#include "sim/godot/model.h"

namespace gaitkeeper::bench {
namespace {

using sim::godot::FastPaths;

constexpr int kStates = 8;

/// A loop with two footsteps, and the node that plays it.
std::string clip_text(int clip, int properties) {
  std::string text = fmt::format(R"([sub_resource type="Animation" id="clip{0}"]
loop_mode = 1
tracks/0/type = "method"
tracks/0/path = NodePath(".")
tracks/0/keys = {{"times": PackedFloat32Array(0.2, 0.7), "values": [{1}, {1}]}}
)",
                                 clip, R"({"args": [], "method": &"step"})");
  for (int track = 1; track <= properties; ++track) {
    text += fmt::format(R"(tracks/{0}/type = "value"
tracks/{0}/path = NodePath("Bone{0}:position")
tracks/{0}/keys = {{"times": PackedFloat32Array(0, 0.5), "values": [Vector2(0, 1), Vector2(2, 3)]}}
)",
                        track);
  }
  return text + fmt::format(R"([sub_resource type="AnimationNodeAnimation" id="play{0}"]
animation = &"clip{0}"
)",
                            clip);
}

/// An idle one-shot over a ring of states, each a blend of two clips.
std::string scene_text(int properties) {
  std::string text = "[gd_scene format=3]\n";
  std::string library;
  std::string states;
  std::string edges = R"("Start", "s0", SubResource("enter"))";
  for (int i = 0; i < kStates; ++i) text += clip_text(i, properties);
  for (int i = 0; i < kStates; ++i) {
    const int next = (i + 1) % kStates;
    library += fmt::format(R"("clip{0}": SubResource("clip{0}"),)", i);
    states += fmt::format("states/s{0}/node = SubResource(\"space{0}\")\n", i);
    edges += fmt::format(R"(, "s{0}", "s{1}", SubResource("edge{0}"))", i, next);
    text += fmt::format(R"([sub_resource type="AnimationNodeBlendSpace1D" id="space{0}"]
blend_point_0/node = SubResource("play{0}")
blend_point_0/pos = -1.0
blend_point_1/node = SubResource("play{1}")
blend_point_1/pos = 1.0
[sub_resource type="AnimationNodeStateMachineTransition" id="edge{0}"]
xfade_time = 0.2
advance_mode = 2
advance_expression = "state == {1}"
)",
                        i, next);
  }
  return text + fmt::format(R"([sub_resource type="AnimationLibrary" id="library"]
_data = {{{}}}
[sub_resource type="AnimationNodeStateMachineTransition" id="enter"]
advance_mode = 2
[sub_resource type="AnimationNodeStateMachine" id="machine"]
{}transitions = [{}]
[sub_resource type="AnimationNodeOneShot" id="shot"]
[sub_resource type="AnimationNodeBlendTree" id="root"]
nodes/Body/node = SubResource("machine")
nodes/Clip/node = SubResource("play0")
nodes/Shot/node = SubResource("shot")
node_connections = [&"output", 0, &"Shot", &"Shot", 0, &"Body", &"Shot", 1, &"Clip"]
[node name="Tree" type="AnimationTree"]
tree_root = SubResource("root")
libraries = {{"": SubResource("library")}}
)",
                            library, states, edges);
}

sim::godot::Definition load_definition(int properties) {
  const std::filesystem::path folder = runner::make_temporary_folder("gaitkeeper-bench-");
  runner::write_file(folder / "scene.tscn", scene_text(properties));
  const auto scene = runner::godot::load_animation_tree(folder / "scene.tscn", "", {});
  std::filesystem::remove_all(folder);
  return runner::godot::TreeBuilder(scene).build();
}

/// Moves on to the next state every second.
void godot_tick(benchmark::State& state, FastPaths fast_paths, int properties) {
  constexpr int kTicksInAState = 60;
  sim::godot::Definition definition = load_definition(properties);
  definition.tree.fast_paths = fast_paths;
  const sim::godot::TreeModel model(std::move(definition));
  const auto character = model.spawn({});
  sim::Command step = model.bind_set("state", {sim::Value::integer(0), "0"}, {});

  int current = 0;
  while (state.KeepRunningBatch(kTicksInAState)) {
    current = (current + 1) % kStates;
    step.value = sim::Value::integer(current);
    character->apply(step);
    for (int i = 0; i < kTicksInAState; ++i) character->step({}, 1, nullptr);
  }
  const sim::Index reached = character->frame().machines[0].state;
  if (reached != current + 1) state.SkipWithError("the machine is stuck");
}

BENCHMARK_CAPTURE(godot_tick, all_fast_paths, {}, 0);
BENCHMARK_CAPTURE(godot_tick, no_plain_steps, {.plain_steps = false}, 0);
BENCHMARK_CAPTURE(godot_tick, no_settled_machines, {.settled_machines = false}, 0);
BENCHMARK_CAPTURE(godot_tick, no_key_gaps, {.key_gaps = false}, 0);
BENCHMARK_CAPTURE(godot_tick, no_idle_one_shots, {.idle_one_shots = false}, 0);
BENCHMARK_CAPTURE(godot_tick, twenty_properties, {}, 20);

}  // namespace
}  // namespace gaitkeeper::bench
