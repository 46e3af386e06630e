#include "sim/base/value.h"

#include <fmt/core.h>

namespace gaitkeeper::sim {

std::string to_string(const Value& value, const Symbols& symbols) {
  const Vec3 data = value.data + 0.0;  // Turns -0 into 0.
  switch (value.kind) {
    case ValueKind::Null:
      break;
    case ValueKind::Bool:
      return data.x != 0 ? "true" : "false";
    case ValueKind::Integer:
      return fmt::format("{:.0f}", data.x);
    case ValueKind::Number:
      return fmt::format("{:g}", data.x);
    case ValueKind::Text:
      return std::string(symbols.text(data.x));
    case ValueKind::Vector2:
      return fmt::format("[{:g}, {:g}]", data.x, data.y);
    case ValueKind::Vector3:
      return fmt::format("[{:g}, {:g}, {:g}]", data.x, data.y, data.z);
  }
  return "null";
}

std::string_view describe(ValueKind kind) {
  switch (kind) {
    case ValueKind::Null:
      break;
    case ValueKind::Bool:
      return "true or false";
    case ValueKind::Integer:
    case ValueKind::Number:
      return "a number";
    case ValueKind::Text:
      return "a string";
    case ValueKind::Vector2:
    case ValueKind::Vector3:
      return "a vector";
  }
  return "null";
}

}  // namespace gaitkeeper::sim
