#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runner/check/explore/levers.h"
#include "runner/load/yaml/read.h"
#include "runner/scenario/read/sections.h"
#include "sim/base/suggest.h"

namespace gaitkeeper::runner::explore {
namespace {

sim::Value read_value(const Lever& lever, const yaml::Node& node, const Scenario& scenario) {
  if (lever.kind == LeverKind::Move) return read_stick(node);
  if (lever.kind == LeverKind::Yaw) return sim::Value::number(read_yaw(node));
  if (lever.kind == LeverKind::Hitch) {
    return sim::Value::integer(
        static_cast<double>(std::max<sim::Ticks>(read_ticks(node, scenario.rate), 1)));
  }
  if (lever.kind != LeverKind::Set) return sim::Value::boolean(yaml::as_bool(node));
  const sim::Literal literal = yaml::as_literal(node, lever.command.value.kind);
  return scenario.model->bind_set(lever.name, literal, node.source).value;
}

void restrict_to_range(Lever& lever, const yaml::Node& entry) {
  const yaml::Fields fields(entry, "a range", {"min", "max"});
  if (lever.ranged == sim::ValueKind::Null) {
    if (lever.kind != LeverKind::Set || lever.command.value.kind != sim::ValueKind::Null) {
      throw sim::InputError(entry.source, fmt::format("'{}' has no range", entry.key),
                            "List its values instead: [a, b].");
    }
    lever.ranged = sim::ValueKind::Number;
  }
  const double limit = lever.kind == LeverKind::Move ? 1 : kLargestInput;
  lever.lowest =
      yaml::as_number(fields.need("min"), lever.kind == LeverKind::Move ? 0 : -limit, limit);
  lever.highest = yaml::as_number(fields.need("max"), lever.lowest, limit);
  if (lever.ranged == sim::ValueKind::Integer &&
      (lever.lowest != std::floor(lever.lowest) || lever.highest != std::floor(lever.highest))) {
    lever.ranged = sim::ValueKind::Number;
  }
  std::erase_if(lever.favourites, [&](const sim::Value& value) {
    return !value.is_number() || value.data.x < lever.lowest || value.data.x > lever.highest;
  });
  if (!sim::Value{lever.ranged}.is_number()) return;
  for (const double end : {lever.lowest, lever.highest})
    add_favourite(lever, {lever.ranged, {end, 0, 0}});
}

}  // namespace

void apply_range(Levers& levers, const yaml::Node& entry, const Scenario& scenario) {
  std::vector<std::string> names;
  for (const Lever& lever : levers.all)
    names.push_back(lever.kind == LeverKind::Request ? "travel" : lever.name);
  if (entry.key != "travel") sim::require_name(names, entry.key, "input", entry.key_source);
  for (std::size_t i = 0; i < names.size(); ++i) {
    Lever& lever = levers.all[i];
    if (names[i] != entry.key) continue;
    if (lever.kind == LeverKind::Request || (!entry.is_map() && !entry.is_list())) {
      lever.varied = yaml::as_bool(entry);
      if (lever.kind == LeverKind::Hitch) lever.favourites.resize(lever.varied ? 1 : 0);
    } else if (entry.is_map()) {
      lever.varied = true;
      restrict_to_range(lever, entry);
    } else {
      lever.varied = !entry.children.empty();
      lever.ranged = sim::ValueKind::Null;
      lever.favourites.clear();
      for (const yaml::Node& item : entry.children) {
        levers.symbols.add(item.text);
        add_favourite(lever, read_value(lever, item, scenario));
      }
    }
  }
}

}  // namespace gaitkeeper::runner::explore
