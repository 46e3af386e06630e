#include "sim/base/datum.h"

#include <fmt/core.h>

namespace gaitkeeper::sim {
namespace {

std::string quoted_text(const std::string& text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

std::string entries_text(const std::vector<Datum>& items) {
  std::string text;
  for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
    text += fmt::format("{}{}: {}", i == 0 ? "" : ", ", to_string({&items[i], 1}),
                        to_string({&items[i + 1], 1}));
  }
  return text;
}

std::string datum_text(const Datum& datum) {
  switch (datum.kind) {
    case Datum::Kind::Null:
      break;
    case Datum::Kind::Bool:
      return datum.number != 0 ? "true" : "false";
    case Datum::Kind::Integer:
      return fmt::format("{:.0f}", datum.number);
    case Datum::Kind::Number: {
      const std::string digits = fmt::format("{}", datum.number + 0.0);
      return digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits;
    }
    case Datum::Kind::Text:
      return quoted_text(datum.text);
    case Datum::Kind::List:
      return datum.text.empty() ? fmt::format("[{}]", to_string(datum.items))
                                : fmt::format("{}({})", datum.text, to_string(datum.items));
    case Datum::Kind::Map:
      return fmt::format("{{{}}}", entries_text(datum.items));
  }
  return "null";
}

}  // namespace

std::string to_string(std::span<const Datum> data) {
  std::string text;
  for (const Datum& datum : data) text += (text.empty() ? "" : ", ") + datum_text(datum);
  return text;
}

}  // namespace gaitkeeper::sim
