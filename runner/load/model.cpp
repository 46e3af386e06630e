#include "runner/load/model.h"

#include <utility>

#include "runner/load/godot/scene/animation_tree.h"
#include "runner/load/godot/tree/load.h"
#include "runner/load/graph/graph.h"
#include "runner/load/yaml/node.h"

namespace gaitkeeper::runner {

std::shared_ptr<const sim::Model> load_model(const std::filesystem::path& path,
                                             const std::string& tree, const sim::Source& named_at) {
  if (godot::is_godot_file(path)) return godot::load_scene_model(path, tree, named_at);
  yaml::Node graph = yaml::load(path, named_at);
  if (godot::wraps_scene(graph)) return godot::load_wrapper_model(path, graph, tree);
  if (!tree.empty()) {
    throw sim::InputError(named_at, "`tree` is for Godot scenes, and this graph is not one",
                          "Remove `tree`.");
  }
  return load_native_graph(std::move(graph));
}

}  // namespace gaitkeeper::runner
