#include "runner/load/godot/resource/datum.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "runner/load/godot/resource/limits.h"
#include "runner/load/godot/resource/numeric_types.h"
#include "sim/base/spelt.h"
#include "sim/base/value.h"

namespace gaitkeeper::runner::godot {
namespace {

using sim::Datum;

constexpr std::size_t kLongestList = 256;       ///< Of numbers or bytes.
constexpr std::size_t kLongestResource = 1000;  ///< In bytes, as text.

Datum text_datum(std::string_view text) { return {Datum::Kind::Text, 0, std::string(text)}; }

Datum list_datum(std::string_view type, std::vector<Datum> items = {}) {
  return {Datum::Kind::List, 0, std::string(type), std::move(items)};
}

/// Stands for an image, a mesh or the like, which would swamp a golden.
Datum digest_datum(std::string_view type, std::string_view contents) {
  const auto digest = static_cast<std::uint64_t>(sim::symbol_of(contents));
  return list_datum(type, {text_datum(fmt::format("#{:013x}", digest))});
}

Datum numbers_datum(std::string_view type, std::span<const double> numbers, bool whole) {
  Datum list = list_datum(type);
  std::string contents;
  for (const double number : numbers) {
    if (numbers.size() > kLongestList) {
      contents += fmt::format("{} ", number + 0.0);
    } else {
      list.items.push_back(whole ? Datum{Datum::Kind::Integer, number}
                                 : Datum{Datum::Kind::Number, sim::as_spelt(number)});
    }
  }
  return contents.empty() ? list : digest_datum(type, contents);
}

Datum bytes_datum(const Variant& value) {
  if (value.text().size() > kLongestList) return digest_datum(value.type(), value.text());
  std::vector<double> bytes;
  for (const char byte : value.text()) bytes.push_back(static_cast<unsigned char>(byte));
  return numbers_datum(value.type(), bytes, true);
}

/// The later of two entries with one key stays.
class MapBuilder {
 public:
  void add(Datum key, Datum value) {
    const std::string order = sim::to_string({&key, 1});
    entries_.insert_or_assign(order, std::pair(std::move(key), std::move(value)));
  }
  [[nodiscard]] Datum finish() {
    Datum map{Datum::Kind::Map};
    for (auto& [order, entry] : entries_) {
      map.items.push_back(std::move(entry.first));
      map.items.push_back(std::move(entry.second));
    }
    return map;
  }

 private:
  std::map<std::string, std::pair<Datum, Datum>> entries_;
};

}  // namespace

Datum DatumReader::read(const Variant& value, int depth) {
  switch (value.kind()) {
    case Variant::Kind::Null:
      break;
    case Variant::Kind::Bool:
      return {Datum::Kind::Bool, value.number()};
    case Variant::Kind::Integer:
      return {Datum::Kind::Integer, value.number()};
    case Variant::Kind::Float:
      return {Datum::Kind::Number, sim::as_spelt(value.number())};
    case Variant::Kind::Text:
      return value.type() == kBytesType ? bytes_datum(value) : text_datum(value.text());
    case Variant::Kind::Numbers:
      return numbers_datum(value.type(), value.numbers(), is_whole(value.type()));
    case Variant::Kind::Array: {
      Datum list = list_datum(value.type());
      for (const Variant& item : value.items()) list.items.push_back(read(item, depth + 1));
      return list;
    }
    case Variant::Kind::Dictionary: {
      MapBuilder map;
      for (const Entry& entry : value.entries()) {
        map.add(read(entry.key, depth + 1), read(entry.value, depth + 1));
      }
      return map.finish();
    }
    case Variant::Kind::Resource: {
      const Link& link = *value.link();
      const bool built_in = link.path().empty() && link.target() != nullptr;
      return built_in ? read_resource(*link.target(), depth) : text_datum(link.path());
    }
  }
  return {};
}

/// Within itself, a resource is only its type.
Datum DatumReader::read_resource(const Resource& resource, int depth) {
  const auto [entry, is_new] = resources_.try_emplace(&resource, list_datum(resource.type));
  if (!resource.fault.empty()) fault_ = resource.fault;
  if (depth > kMaxNesting) fault_ = fmt::format("resources nest over {} deep", kMaxNesting);
  if (!is_new || depth > kMaxNesting) return entry->second;
  MapBuilder map;
  for (const Property* property : resource.properties()) {
    const bool is_bookkeeping = property->name.starts_with("resource_");
    if (is_bookkeeping || property->value.is_null()) continue;
    map.add(text_datum(property->name), read(property->value, depth + 1));
  }
  Datum properties = map.finish();
  const std::string text = sim::to_string({&properties, 1});
  if (text.size() > kLongestResource) {
    entry->second = digest_datum(resource.type, text);
  } else if (!properties.items.empty()) {
    entry->second.items.push_back(std::move(properties));
  }
  return entry->second;
}

}  // namespace gaitkeeper::runner::godot
