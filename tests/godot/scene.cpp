#include "tests/godot/scene.h"

#include <fmt/core.h>

#include "runner/scenario/loader.h"
#include "sim/base/suggest.h"
#include "sim/pose/pose.h"

namespace gaitkeeper::test {

std::string scene_with(const std::string& nodes, const std::string& tree) {
  return R"([gd_scene format=3]

[sub_resource type="Animation" id="idle_clip"]
loop_mode = 1
tracks/0/type = "position_3d"
tracks/0/path = NodePath("Skeleton3D:Hips")
tracks/0/keys = PackedFloat32Array(0, 1, 0, 0, 1)

[sub_resource type="Animation" id="run_clip"]
loop_mode = 1
tracks/0/type = "position_3d"
tracks/0/path = NodePath("Skeleton3D:Hips")
tracks/0/keys = PackedFloat32Array(0, 1, 0, 0, 0, 1, 1, 0, 0, 4)
tracks/1/type = "position_3d"
tracks/1/path = NodePath("Skeleton3D:Arm")
tracks/1/keys = PackedFloat32Array(0, 1, 2, 0, 0)
tracks/2/type = "method"
tracks/2/path = NodePath(".")
tracks/2/keys = {"times": PackedFloat32Array(0.5), "values": [{"args": [], "method": &"step"}]}

[sub_resource type="AnimationLibrary" id="library"]
_data = {&"idle": SubResource("idle_clip"), &"run": SubResource("run_clip")}

[sub_resource type="AnimationNodeAnimation" id="idle"]
animation = &"idle"

[sub_resource type="AnimationNodeAnimation" id="run"]
animation = &"run"
)" + nodes +
         R"(
[node name="Hero" type="Node3D"]

[node name="Skeleton3D" type="Skeleton3D" parent="."]
bones/0/name = "Hips"
bones/0/parent = -1
bones/1/name = "Arm"
bones/1/parent = 0

[node name="AnimationTree" type="AnimationTree" parent="."]
libraries = {&"": SubResource("library")}
tree_root = SubResource("root")
)" + tree +
         "\n";
}

std::string machine_nodes(const std::string& transition, const std::string& id) {
  return fmt::format(R"(
[sub_resource type="AnimationNodeStateMachineTransition" id="{1}_entry"]
advance_mode = 2

[sub_resource type="AnimationNodeStateMachineTransition" id="{1}_go"]
{0}

[sub_resource type="AnimationNodeStateMachine" id="{1}"]
states/idle/node = SubResource("idle")
states/run/node = SubResource("run")
transitions = ["Start", "idle", SubResource("{1}_entry"), "idle", "run", SubResource("{1}_go")]
)",
                     transition, id);
}

std::string blend_nodes(const std::string& type, const std::string& properties,
                        const std::vector<std::string>& inputs) {
  std::string boxes;
  std::string wires;
  for (std::size_t port = 0; port < inputs.size(); ++port) {
    boxes += fmt::format("nodes/{0}/node = SubResource(\"{0}\")\n", inputs[port]);
    wires += fmt::format(R"(, &"Op", {}, &"{}")", port, inputs[port]);
  }
  return fmt::format(R"(
[sub_resource type="AnimationNode{}" id="op"]
{}

[sub_resource type="AnimationNodeBlendTree" id="root"]
nodes/Op/node = SubResource("op")
{}node_connections = [&"output", 0, &"Op"{}]
)",
                     type, properties, boxes, wires);
}

std::string advancing_on(const std::string& expression) {
  std::string quoted;
  for (const char c : expression) quoted += c == '"' ? "\\\"" : std::string(1, c);
  return "advance_mode = 2\nadvance_expression = \"" + quoted + "\"";
}

bool same_frame(const sim::Frame& a, const sim::Frame& b) {
  return a.machines == b.machines && a.state_weights == b.state_weights && a.clips == b.clips &&
         a.events == b.events && a.blends == b.blends && a.players == b.players &&
         a.remarks == b.remarks && a.properties == b.properties && a.variables == b.variables &&
         a.movement.position == b.movement.position;
}

Stage::Stage(const std::string& scene) { workspace_.write(graph_, scene); }

Stage& Stage::wrap(const std::string& graph) {
  graph_ = "hero.graph.yaml";
  workspace_.write(graph_, "godot: {scene: hero.tscn}\n" + graph);
  return *this;
}

Stage& Stage::play(int ticks, const std::string& timeline) {
  playback_.reset();
  scenario_ = runner::Loader().load_text(
      workspace_.root() / "play.yaml",
      fmt::format("graph: {}\nrate: 10\nduration: {}f\ntimeline: [{}]\n", graph_, ticks, timeline));
  playback_ = std::make_unique<runner::Playback>(scenario_, true);
  while (!playback_->done()) playback_->advance();
  return *this;
}

std::string Stage::error(const std::string& timeline) {
  return error_from([&] { play(1, timeline); });
}

ProgramResult Stage::run(const std::string& command, const std::string& keys) {
  workspace_.write("scenarios/play.yaml", fmt::format("graph: ../{}\n{}\n", graph_, keys));
  return workspace_.run(command + " scenarios/play.yaml");
}

std::string Stage::state() const {
  const sim::Index state = frame().machines.at(0).state;
  return state == sim::kNone ? "" : scenario_.catalog().machines[0].states[state].name;
}

double Stage::weight(const std::string& clip) const {
  double sum = 0;
  for (const sim::ClipFrame& playing : frame().clips) {
    if (scenario_.catalog().clips[playing.clip].name == clip) sum += playing.weight;
  }
  return sum;
}

const sim::Value& Stage::value(const std::string& variable) const {
  return frame().variables.at(sim::index_of(scenario_.catalog().variables, variable));
}

sim::Transform Stage::bone(const std::string& name) const {
  return playback_->pose()->local(
      sim::require_name(scenario_.catalog().skeleton.bones, name, "bone", {}));
}

std::vector<std::string> Stage::finding_codes() const {
  std::vector<std::string> codes;
  for (const sim::Finding& finding : scenario_.catalog().findings)
    codes.emplace_back(name_of(finding.code));
  return codes;
}

}  // namespace gaitkeeper::test
