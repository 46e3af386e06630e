#include "runner/load/model.h"
#include "tests/graph/graphs.h"

namespace gaitkeeper::test {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;

void expect_errors(const std::vector<std::pair<std::string, std::string>>& cases,
                   const std::function<std::string(const std::string&)>& graph_of) {
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(native_error(graph_of(text)),
                AllOf(ContainsRegex("^test.graph.yaml:[0-9]+:[0-9]+: error: .*\n  [A-Z]"),
                      HasSubstr(message)))
        << text;
  }
}

TEST(BadGraph, AMisspeltStateIsShownWhereItWasWritten) {
  EXPECT_EQ(native_error(machine_with("{from: A, to: Onec}")),
            "test.graph.yaml:19:33: error: unknown state 'Onec'\n  Did you mean 'Once'?");
}

TEST(BadGraph, TransitionsAreChecked) {
  expect_errors({{"{from: A, to: B, durtion: 1}", "Did you mean 'duration'?"},
                 {"{from: A}", "to"},
                 {"{from: [], to: B}", "no state is named"},
                 {"{from: A, to: B, duration: -1}", "-1"},
                 {"{from: A, to: B, duration: 5f}", "5f"},
                 {"{from: A, to: B, curve: liner}", "Did you mean 'linear'?"},
                 {"{from: A, to: B, curve: [[0, 1]]}", "two different times"},
                 {"{from: A, to: B, when: go}", "expected true or false"},
                 {"{from: A, to: B, when: in_state(Z)}", "unknown state 'Z'"},
                 {"{from: A, to: B, profile: Feet}", "unknown blend profile"},
                 {"{from: A, to: B, trigger_time: 1}", "auto: true"},
                 {"{from: Gate, to: B, auto: true}", "cannot leave a conduit"},
                 {"{id: x, from: A, to: B}, {id: x, from: B, to: A}", "two transitions"}},
                [](const std::string& transitions) { return machine_with(transitions); });
}

TEST(BadGraph, NodesAreChecked) {
  const std::string shared = "\nnodes: {n: {clip: idle}}";
  expect_errors(
      {{"idle", "Write {clip: idle}"},
       {"{clip: idel}", "unknown clip 'idel'\n  Did you mean 'idle'?"},
       {"{clip: idle pose}", "unknown clip 'idle pose'"},
       {"{clpi: idle}", "Did you mean 'clip'?"},
       {"{clip: idle, use: n}", "both `clip` and `use`"},
       {"{clip: idle, rtae: 2}", "Did you mean 'rate'?"},
       {"{evaluate: {time: 0}}", "nothing gives this node a clip"},
       {"{blend2: {a: {clip: idle}, amount: 0}}", "b"},
       {"{blend_space_1d: {x: 0, points: []}}", "0 points"},
       {"{blend_space_2d: {x: 0, y: 0, points: [{at: 1, clip: idle}]}}", "at: [x, y]"},
       {"{blend2: {a: {clip: idle}, b: {clip: still}, amount: 0, sync: true}}", "no length"},
       {"{blend2: {a: {clip: idle}, b: {evaluate: {clip: idle}}, amount: 0, sync: true}}",
        "no length"},
       {"{select: {by: on_ground, cases: {true: {clip: idle}}}}", "no case for 'false'"},
       {"{select: {by: speed, cases: {a: {clip: idle}}}}", "cannot be chosen by a number"},
       {"{machine: {states: {}}}", "no state"},
       {"{machine: {entry: B, states: {A: {clip: idle}}}}", "unknown state 'B'"},
       {"{machine: {states: {A: {clip: idle}}, aliases: {A: A}}}", "already names"},
       {"{machine: {name: m, states: {A: {machine: {name: m, states: {A: {clip: idle}}}}}}}",
        "two machines are named 'm'"},
       {"{use: m}" + shared, "unknown node 'm'"},
       {"{machine: {states: {A: {use: n}, B: {use: n}}}}" + shared, "Write `copy: n`"},
       {"{add: {base: {use: n}, additive: {time_scale: {scale: 2, input: {use: n}}}}}" + shared,
        "another clock"},
       {"{use: a}\nnodes: {a: {copy: b}, b: {inertialize: {input: {use: a}}}}",
        "cycle: a -> b -> a"},
       {"{clip: idle}\nnodes: {unused: {clip: idel}}", "unknown clip 'idel'"},
       {"{clip: idle}\nroot_motion: {bone: hips}", "unknown bone 'hips'"}},
      [](const std::string& root) {
        return "clips: {idle: {length: 1}, still: {length: 0}}\nroot: " + root;
      });
}

TEST(BadGraph, CachesAndLayersAreChecked) {
  const std::string nodes = "\nnodes: {n: {clip: idle}}";
  const std::string rifle = "\nimplementations: {Rifle: {layers: {arms: {clip: idle}}}}";
  expect_errors(
      {{"{add: {base: {use: n}, additive: {cached: n}}}" + nodes, "`cached: n` in both places"},
       {"{add: {base: {cached: n}, additive: {use: n}}}" + nodes, "`cached: n` in both places"},
       {"{cached: a}\nnodes: {a: {cached: a}}", "cycle: a -> a"},
       {"{layer: arm}" + rifle, "Did you mean 'arms'?"},
       {"{layer: arms}\nlinked: Rifel" + rifle, "Did you mean 'Rifle'?"},
       {"{layer: arms}\nupdate: link(Rifel)" + rifle, "Did you mean 'Rifle'?"},
       {"{clip: idle}\nupdate: link(Rifle)", "nothing to link"},
       {"{layer: {name: arms, with: {aim: 1}}}" + rifle, "has a variable 'aim'"},
       {"{layer: a}\nlayers: {a: {layer: a}}", "cycle: layer a -> layer a"},
       {"{layer: a}\nlayers: {a: {input_pose: body}}", "gives no pose 'body'"},
       {"{input_pose: body}", "only within a layer"},
       {"{clip: idle}\nimplementations: {A: {extends: B}, B: {extends: A}}", "extends itself"},
       {"{clip: idle}\nimplementations: {A: {}}", "implements no layer"},
       {"{layer: a}\nimplementations: {A: {layers: {a: {clip: idle}}, define: {unused: sped}}}",
        "unknown name 'sped'"}},
      [](const std::string& root) { return "clips: {idle: {length: 1}}\nroot: " + root; });
}

TEST(BadGraph, RandomPlayersCurveEditsAndSpacesAreChecked) {
  expect_errors(
      {{"{random: {clips: []}}", "no clip that it can choose"},
       {"{random: {clips: [still]}}", "no length"},
       {"{random: {clips: [{clip: idle, plays: [3, 2]}]}}", "not a range"},
       {"{random: {shuffle: true, clips: [{clip: idle, chance: 2}]}}", "Remove `chance`"},
       {"{multi_blend: {inputs: [{clip: idle}]}}", "no weight"},
       {"{modify_curve: {input: {clip: idle}, mode: scale, curves: {Lean: 2}}}", "unknown curve"},
       {"{blend2: {a: {clip: idle}, b: {clip: idle}, amount: 1, space: mesh}}", "needs a filter"},
       {"{machine: {states: {A: {clip: idle}}, transitions: [{from: A, to: A, when: "
        "'smooth(speed, 2) > 1'}]}}",
        "Assign it to a variable"}},
      [](const std::string& root) {
        return "clips: {idle: {length: 1}, still: {length: 0}}\nroot: " + root;
      });
}

TEST(BadGraph, ClipsAreChecked) {
  expect_errors({{"{loop: true}", "has no length"},
                 {"{length: 1, notifies: [{name: n, at: 1.5}]}", "past the end"},
                 {"{length: 1, notifies: [{name: n, at: 0.5, until: 0.5}]}", "end after it begins"},
                 {"{length: 1, curves: {D: [[1, 0], [0, 0]]}}", "time order"},
                 {"{length: 1, curves: {D: [1, 2]}}", "a time and a value"},
                 {"{gltf: nowhere.glb}", "no such file"}},
                [](const std::string& clip) { return "root: {clip: a}\nclips:\n  a: " + clip; });
}

TEST(Include, TheIncludingFileReplacesAndIncludedOnesMayNotClash) {
  Workspace folder;
  folder.write("parts/base.graph.yaml",
               "constants: {k: 1, j: 2}\nvariables: {v: 0}\nupdate: v = k + j\n"
               "clips: {a: {length: 1}}\nroot: {clip: a}");
  folder.write("parts/other.graph.yaml", "include: base.graph.yaml\nconstants: {m: 10}");
  folder.write("parts/clash.graph.yaml", "constants: {k: 3}");
  const auto load = [&](const std::string& text) {
    return runner::load_model(folder.write("top.graph.yaml", text), "", {});
  };
  const auto model = load(
      "include: [parts/base.graph.yaml, parts/other.graph.yaml]\n"
      "constants: {k: 5}\nupdate: v *= m");
  const auto character = model->spawn({});
  character->step({}, 1, nullptr);
  EXPECT_EQ(character->frame().variables[0].data.x, 70);
  EXPECT_EQ(model->catalog().files.size(), 3U);
  EXPECT_THAT(error_from([&] { load("include: [parts/base.graph.yaml, parts/clash.graph.yaml]"); }),
              HasSubstr("clash.graph.yaml:1:13: error: 'k' is also defined at"));
  EXPECT_THAT(error_from([&] { load("include: top.graph.yaml"); }), HasSubstr("includes itself"));
}

}  // namespace
}  // namespace gaitkeeper::test
