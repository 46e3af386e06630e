#include "runner/load/godot/resource/variant.h"

#include <array>

namespace gaitkeeper::runner::godot {
namespace {

template <typename Held, typename View>
View view_of(const Variant::Data& data) {
  const Held* held = std::get_if<Held>(&data);
  return held != nullptr ? View(*held) : View();
}

}  // namespace

Variant::Variant(Data data, const char* type) : data_(std::move(data)), type_(type) {}

double Variant::number() const {
  if (const auto* flag = std::get_if<bool>(&data_)) return *flag ? 1 : 0;
  if (const auto* whole = std::get_if<std::int64_t>(&data_)) return static_cast<double>(*whole);
  return view_of<double, double>(data_);
}

std::string_view Variant::text() const { return view_of<std::string, std::string_view>(data_); }

std::span<const double> Variant::numbers() const {
  return view_of<Numbers, std::span<const double>>(data_);
}

std::span<const Variant> Variant::items() const {
  return view_of<Array, std::span<const Variant>>(data_);
}

std::span<const Entry> Variant::entries() const {
  return view_of<Dictionary, std::span<const Entry>>(data_);
}

const Link* Variant::link() const { return view_of<const Link*, const Link*>(data_); }

const Variant& Variant::operator[](std::string_view key) const {
  static const Variant null;
  for (const Entry& entry : entries()) {
    if (entry.key.kind() == Kind::Text && entry.key.text() == key) return entry.value;
  }
  return null;
}

std::string_view describe(Variant::Kind kind) {
  constexpr std::array<std::string_view, 9> kNames{
      "null",     "true or false", "a whole number", "a number", "text", "a vector or packed array",
      "an array", "a dictionary",  "a resource"};
  return kNames.at(static_cast<std::size_t>(kind));
}

}  // namespace gaitkeeper::runner::godot
