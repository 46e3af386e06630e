#include "runner/load/graph/nodes.h"

#include <fmt/core.h>

#include <algorithm>

#include "runner/load/graph/logic.h"
#include "runner/load/graph/options.h"
#include "runner/load/yaml/read.h"
#include "sim/base/suggest.h"

namespace gaitkeeper::runner {
namespace {

namespace graph = sim::graph;
using Keys = std::vector<std::string>;

constexpr std::size_t kMostPoints = 1000;
constexpr double kFurthestPoint = 1e9;

const Keys& node_kinds() {
  static const Keys kinds{"clip",           "machine",        "evaluate", "blend2",     "blend3",
                          "blend_space_1d", "blend_space_2d", "add",      "time_scale", "one_shot",
                          "select",         "inertialize",    "use",      "copy"};
  return kinds;
}

const Keys& player_keys() {
  static const Keys keys{"start", "loop", "swap", "sync_group", "ignore_for_auto"};
  return keys;
}

/// The child whose key says what kind of node this is.
const yaml::Node& find_kind(const yaml::Node& node, const Keys& other_keys) {
  if (!node.is_map()) {
    throw sim::InputError(node.source, "expected a node",
                          fmt::format("Write {{clip: {}}}, or another kind of node.",
                                      node.is_scalar() ? node.text : "NAME"));
  }
  const yaml::Node* kind = nullptr;
  for (const yaml::Node& child : node.children) {
    if (sim::index_of(node_kinds(), child.key) == sim::kNone) continue;
    if (kind != nullptr) {
      throw sim::InputError(
          child.key_source,
          fmt::format("a node cannot be both `{}` and `{}`", kind->key, child.key),
          "Keep one, or indent this under the other as its input.");
    }
    kind = &child;
  }
  if (kind != nullptr) return *kind;
  const yaml::Fields known(node, "a node", joined(joined(node_kinds(), other_keys), player_keys()));
  throw sim::InputError(node.source, "this node has no kind", sim::suggestion("", node_kinds()));
}

graph::PlayerDef read_player(const yaml::Node& map, bool evaluator) {
  graph::PlayerDef player{.options = {.evaluator = evaluator,
                                      .swap = seconds_at(map, "swap", 0),
                                      .ignore_for_auto = bool_at(map, "ignore_for_auto", false),
                                      .teleport = bool_at(map, "teleport", true)},
                          .clip = name_at(map, "clip"),
                          .rate = expression_at(map, "rate"),
                          .start = expression_at(map, "start"),
                          .time = expression_at(map, "time")};
  if (const yaml::Node* loop = map.find("loop")) player.options.loop = yaml::as_bool(*loop);
  if (const yaml::Node* restart = map.find("reinitialize")) {
    player.options.restart =
        static_cast<graph::Restart>(yaml::as_choice(*restart, {"explicit", "start", "keep"}));
  }
  const yaml::Node* group = map.find("sync_group");
  if (group == nullptr) return player;
  player.group = read_name(group->is_map()
                               ? yaml::Fields(*group, "a sync group", {"name", "role"}).need("name")
                               : *group);
  if (const yaml::Node* role = group->find("role")) {
    player.options.role = static_cast<graph::SyncRole>(
        yaml::as_choice(*role, {"can_be_leader", "always_leader", "always_follower",
                                "transition_leader", "transition_follower"}));
  }
  return player;
}

sim::Vec2 read_point(const yaml::Node& point, bool planar) {
  const yaml::Node* at = point.find("at");
  const auto number = [](const yaml::Node& node) {
    return yaml::as_number(node, -kFurthestPoint, kFurthestPoint);
  };
  if (at != nullptr && !planar) return {number(*at), 0};
  if (at != nullptr && at->is_list() && at->children.size() == 2) {
    return {number(at->children[0]), number(at->children[1])};
  }
  throw sim::InputError(at != nullptr ? at->source : point.source, "a point needs its position",
                        planar ? "Write `at: [x, y]`." : "Write `at: x`.");
}

/// Reads the map under a node's kind.
class BodyReader {
 public:
  BodyReader(const yaml::Node& body, const graph::Switches& switches, graph::NodeDef& node)
      : body_(body), switches_(switches), node_(node) {}

  void read() {
    const std::string& kind = body_.key;
    if (kind == "machine") return read_machine(body_, switches_, node_);
    if (kind == "blend2") return read_blend(graph::BlendShape::Two, {"a", "b"}, {"filter"});
    if (kind == "blend3") return read_blend(graph::BlendShape::Three, {"a", "b", "c"}, {});
    if (kind == "one_shot") return read_one_shot();
    if (kind == "select") return read_select();
    if (kind.starts_with("blend_space")) return read_space(kind == "blend_space_2d");
    if (kind == "evaluate") {
      open({}, joined({"clip", "time", "teleport", "reinitialize"}, player_keys()));
      node_.body = read_player(body_, true);
    } else if (kind == "add") {
      open({"base", "additive"}, {"amount", "filter"});
      node_.body = graph::AddDef{expression_at(body_, "amount")};
    } else if (kind == "time_scale") {
      node_.body = graph::TimeScaleDef{read_expression(open({"input"}, {"scale"}).need("scale"))};
    } else if (kind == "inertialize") {
      open({"input"}, {});
      node_.body = graph::InertializeDef{};
    } else {
      node_.body = graph::ReferenceDef{read_name(body_), kind == "copy"};
    }
  }

 private:
  /// Checks the keys, and reads the inputs and any filter.
  yaml::Fields open(const Keys& inputs, const Keys& others) {
    yaml::Fields fields(body_, fmt::format("`{}`", body_.key), joined(inputs, others));
    for (const std::string& input : inputs) {
      node_.inputs.push_back(read_node(fields.need(input), switches_));
    }
    if (const yaml::Node* filter = fields.find("filter")) node_.filter = read_filter(*filter);
    return fields;
  }

  void read_blend(graph::BlendShape shape, const Keys& inputs, const Keys& others) {
    const yaml::Fields fields = open(inputs, joined({"amount", "sync"}, others));
    node_.body = graph::BlendDef{.shape = shape,
                                 .x = read_expression(fields.need("amount")),
                                 .sync = bool_at(body_, "sync", false)};
  }

  void read_space(bool planar) {
    const yaml::Fields fields =
        open({}, joined({"x", "points", "sync"}, planar ? Keys{"y"} : Keys{}));
    graph::BlendDef blend{.shape = graph::BlendShape::Space,
                          .x = read_expression(fields.need("x")),
                          .sync = bool_at(body_, "sync", false)};
    if (planar) blend.y = read_expression(fields.need("y"));
    const std::span<const yaml::Node> points = yaml::as_list(fields.need("points"));
    if (points.empty() || points.size() > kMostPoints) {
      throw sim::InputError(fields.need("points").source,
                            fmt::format("a blend space has {} points", points.size()),
                            fmt::format("Give it from 1 to {}.", kMostPoints));
    }
    for (const yaml::Node& point : points) {
      node_.inputs.push_back(read_node(point, switches_, {"at"}));
      blend.points.push_back(read_point(point, planar));
    }
    node_.body = std::move(blend);
  }

  void read_one_shot() {
    const yaml::Fields fields =
        open({"base", "shot"}, {"fire", "abort", "stop", "fade_in", "fade_out", "curve", "filter"});
    node_.body =
        graph::OneShotDef{read_expression(fields.need("fire")), expression_at(body_, "abort"),
                          expression_at(body_, "stop"),         duration_at(body_, "fade_in"),
                          duration_at(body_, "fade_out"),       read_ease(body_, switches_.curve)};
  }

  void read_select() {
    const yaml::Fields fields = open({}, {"by", "cases", "duration", "curve", "blend", "profile"});
    graph::SelectDef select{.by = read_expression(fields.need("by")),
                            .fade = read_fade(body_, 0, switches_.curve)};
    const yaml::Node& cases = fields.need("cases");
    if (cases.children.empty()) {
      throw sim::InputError(cases.source, "a select has no cases", "Give a map or list of nodes.");
    }
    bool numbered = true;
    for (const yaml::Node& item : cases.children) {
      numbered &= cases.is_list() || item.key == std::to_string(node_.inputs.size());
      select.keys.push_back(key_of(item));
      node_.inputs.push_back(read_node(item, switches_));
    }
    if (numbered) select.keys.clear();
    node_.body = std::move(select);
  }

  const yaml::Node& body_;
  const graph::Switches& switches_;
  graph::NodeDef& node_;
};

}  // namespace

graph::NodeDef read_node(const yaml::Node& node, const graph::Switches& switches,
                         const Keys& own_keys) {
  Keys keys = joined({"on_init", "on_relevant", "on_update"}, own_keys);
  const yaml::Node& kind = find_kind(node, keys);
  keys.insert(keys.begin(), kind.key);
  if (kind.key == "clip") keys = joined(joined(keys, {"rate"}), player_keys());
  const yaml::Fields fields(node, fmt::format("a `{}` node", kind.key), keys);

  graph::NodeDef result{.source = kind.key_source};
  if (kind.key == "clip") {
    result.body = read_player(node, false);
  } else {
    BodyReader(kind, switches, result).read();
  }
  const auto hook = [&](std::string_view key) {
    const yaml::Node* statements = fields.find(key);
    return read_statements(statements != nullptr ? *statements : yaml::Node());
  };
  result.on_init = hook("on_init");
  result.on_relevant = hook("on_relevant");
  result.on_update = hook("on_update");
  return result;
}

}  // namespace gaitkeeper::runner
