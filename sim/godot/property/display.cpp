#include "sim/godot/property/display.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "sim/base/value.h"

namespace gaitkeeper::sim::godot {
namespace {

PropertyValue::Kind kind_of(Form form) {
  using Kind = PropertyValue::Kind;
  switch (form) {
    case Form::Null:
      return Kind::Null;
    case Form::Bool:
      return Kind::Bool;
    case Form::Integer:
      return Kind::Integer;
    case Form::Float:
      return Kind::Number;
    case Form::Integers:
    case Form::Floats:
      return Kind::Vector;
    case Form::String:
    case Form::StringName:
    case Form::Array:
    case Form::Other:
      break;
  }
  return Kind::Text;
}

void show(Form form, double symbol, std::span<const double> numbers, PropertyValue& shown) {
  shown.kind = kind_of(form);
  const bool is_vector = shown.kind == PropertyValue::Kind::Vector;
  std::fill_n(shown.parts.begin(), shown.size, 0);
  shown.size = static_cast<std::uint8_t>(is_vector ? numbers.size() : 1);
  if (shown.kind == PropertyValue::Kind::Text) {
    shown.parts[0] = symbol;
  } else if (shown.kind != PropertyValue::Kind::Null) {
    for (Index i = 0; i < shown.size; ++i) shown.parts[i] = as_form(numbers[i], form) + 0.0;
  }
}

void spell_string(std::span<const double> characters, std::string& text) {
  for (const double character : characters) {
    const double code = nearest_whole(character);
    const bool exists = (code >= 1 && code < 0xD800) || (code >= 0xE000 && code <= 0x10FFFF);
    utf8::unchecked::append(static_cast<char32_t>(exists     ? code
                                                  : code < 1 ? 0x20
                                                             : 0xFFFD),
                            std::back_inserter(text));
  }
}

}  // namespace

void show_key(const KeyValue& key, PropertyValue& shown) {
  shown.blended_text.clear();
  show(key.form, key.symbol, key.numbers, shown);
}

void show_numbers(const AnimatedProperty& property, std::span<const double> numbers,
                  PropertyValue& shown) {
  std::string& text = shown.blended_text;
  text.clear();
  if (property.blending == Blending::Array) spell_array(property, numbers, text);
  if (property.blending == Blending::String) spell_string(numbers, text);
  show(property.initial.form, symbol_of(text), numbers, shown);
}

void spell_array(const AnimatedProperty& property, std::span<const double> numbers,
                 std::string& text) {
  text += '[';
  for (Index i = 0; i < count(numbers); ++i) {
    const bool is_row = property.width > 1;
    if (i > 0) text += ", ";
    if (is_row && i % property.width == 0) text.append(property.element) += '(';
    if (property.rounding == ElementRounding::None) {
      // Six places hide what is left of subtracting the initial value and adding it again.
      fmt::format_to(std::back_inserter(text), "{:g}", std::round(numbers[i] * 1e6) / 1e6 + 0.0);
    } else {
      fmt::format_to(std::back_inserter(text), "{:.0f}", nearest_whole(numbers[i]) + 0.0);
    }
    if (is_row && (i + 1) % property.width == 0) text += ')';
  }
  text += ']';
}

}  // namespace gaitkeeper::sim::godot
