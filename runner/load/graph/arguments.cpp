#include "runner/load/graph/arguments.h"

#include <algorithm>
#include <cmath>

#include "runner/load/yaml/read.h"

namespace gaitkeeper::runner {
namespace {

using DatumKind = sim::Datum::Kind;

/// From here on, neighbouring integers are one double.
constexpr double kFirstInexactInteger = 0x1p53;

sim::Datum read_scalar_datum(const yaml::Node& node) {
  const sim::Value value = yaml::as_literal(node).value;
  const double number = value.data.x + 0.0;
  if (value.kind == sim::ValueKind::Bool) return {DatumKind::Bool, number};
  // A long id keeps its digits as text, so that a change to the last of them shows.
  const bool inexact =
      value.kind == sim::ValueKind::Integer && std::abs(number) >= kFirstInexactInteger;
  if (!value.is_number() || inexact) return {.kind = DatumKind::Text, .text = node.text};
  return {number == std::floor(number) ? DatumKind::Integer : DatumKind::Number, number};
}

sim::Datum read_datum(const yaml::Node& node) {
  if (node.is_null()) return {};
  if (node.is_scalar()) return read_scalar_datum(node);
  if (node.is_list()) return {.kind = DatumKind::List, .items = read_arguments(node)};
  std::vector<const yaml::Node*> entries;
  entries.reserve(node.children.size());
  for (const yaml::Node& entry : node.children) entries.push_back(&entry);
  std::sort(entries.begin(), entries.end(),
            [](const yaml::Node* a, const yaml::Node* b) { return a->key < b->key; });
  sim::Datum map{DatumKind::Map};
  for (const yaml::Node* entry : entries) {
    map.items.push_back({.kind = DatumKind::Text, .text = entry->key});
    map.items.push_back(read_datum(*entry));
  }
  return map;
}

}  // namespace

std::vector<sim::Datum> read_arguments(const yaml::Node& node) {
  if (node.is_scalar() || node.is_map()) return {read_datum(node)};
  std::vector<sim::Datum> arguments;
  arguments.reserve(node.children.size());
  for (const yaml::Node& item : node.children) arguments.push_back(read_datum(item));
  return arguments;
}

}  // namespace gaitkeeper::runner
