#include "runner/load/godot/tree/load.h"

#include <fmt/core.h>

#include "runner/load/godot/scene/animation_tree.h"
#include "runner/load/godot/tree/builder.h"
#include "runner/load/graph/logic.h"
#include "runner/load/movement/movement.h"
#include "runner/load/yaml/read.h"
#include "sim/godot/model.h"
#include "sim/godot/script/space.h"

namespace gaitkeeper::runner::godot {
namespace {

sim::godot::Definition read_definition(const std::filesystem::path& file, const std::string& tree,
                                       const sim::Source& named_at) {
  return TreeBuilder(load_animation_tree(file, tree, named_at)).build();
}

sim::godot::ScriptText read_script(const yaml::Node& graph, const yaml::Fields& fields) {
  sim::godot::ScriptText script{
      read_logic(graph),
      {},
      read_movement(fields.find("movement"), sim::godot::kCentimetresPerMetre)};
  if (const yaml::Node* bind = fields.find("bind")) {
    for (const yaml::Node& entry : yaml::as_map(*bind)) {
      script.bindings.push_back({key_of(entry), read_expression(entry)});
    }
  }
  return script;
}

}  // namespace

std::shared_ptr<const sim::Model> load_scene_model(const std::filesystem::path& file,
                                                   const std::string& tree,
                                                   const sim::Source& named_at) {
  return std::make_shared<sim::godot::TreeModel>(read_definition(file, tree, named_at));
}

std::shared_ptr<const sim::Model> load_wrapper_model(const std::filesystem::path& file,
                                                     const yaml::Node& graph,
                                                     const std::string& tree) {
  std::vector<std::string> keys{"godot", "movement", "bind"};
  keys.insert(keys.end(), logic_keys().begin(), logic_keys().end());
  const yaml::Fields fields(graph, "a graph that wraps a Godot scene", keys);
  const yaml::Node* scene = &fields.need("godot");
  std::string tree_path = tree;
  if (!scene->is_scalar()) {
    const yaml::Fields godot(*scene, "`godot`", {"scene", "tree"});
    if (const yaml::Node* named = godot.find("tree"); named != nullptr && tree.empty()) {
      tree_path = yaml::as_name(*named);
    }
    scene = &godot.need("scene");
  }
  const std::filesystem::path scene_file =
      (file.parent_path() / yaml::as_name(*scene)).lexically_normal();
  if (!is_godot_file(scene_file)) {
    throw sim::InputError(scene->source, fmt::format("'{}' is not a Godot scene", scene->text),
                          "Name the .tscn or .scn file that holds the AnimationTree.");
  }

  const sim::godot::ScriptText script = read_script(graph, fields);
  sim::godot::Definition definition = read_definition(scene_file, tree_path, scene->source);
  definition.script = compile_script(script, definition.tree, definition.catalog);
  definition.catalog.source = {graph.source.file, 1, 1};
  definition.catalog.files.insert(definition.catalog.files.begin(), file.string());
  return std::make_shared<sim::godot::TreeModel>(std::move(definition));
}

}  // namespace gaitkeeper::runner::godot
