#include "runner/load/yaml/write.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace gaitkeeper::runner::yaml {
namespace {

std::string in_quotes(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result +=
        static_cast<unsigned char>(c) < ' ' ? fmt::format("\\x{:02x}", int{c}) : std::string(1, c);
  }
  return result + '"';
}

bool survives_unquoted(std::string_view text) {
  return !text.empty() && text.find_first_of(",[]{}:#?\"\n\t") == std::string_view::npos &&
         text.find_first_of("!&*|>'%@` ") != 0 && !text.starts_with("- ") && !text.ends_with(' ');
}

bool reads_as_another_type(std::string_view text) {
  constexpr std::array<std::string_view, 7> kWords{"true", "false", "null", "yes",
                                                   "no",   "on",    "off"};
  const auto same_letter = [](char a, char b) { return (a | ' ') == b; };
  return text.find_first_of("0123456789+-.~$") == 0 ||
         std::any_of(kWords.begin(), kWords.end(), [&](std::string_view word) {
           return std::equal(text.begin(), text.end(), word.begin(), word.end(), same_letter);
         });
}

}  // namespace

std::string to_scalar(std::string_view text) {
  const bool is_path = text.starts_with("../");
  return survives_unquoted(text) && (is_path || !reads_as_another_type(text)) ? std::string(text)
                                                                              : in_quotes(text);
}

std::string to_flow(const Node& node) {
  if (node.is_null()) return node.text.empty() ? "null" : node.text;
  if (node.is_scalar()) {
    return !node.quoted && survives_unquoted(node.text) ? node.text : in_quotes(node.text);
  }
  std::string text;
  for (const Node& child : node.children) {
    if (!text.empty()) text += ", ";
    if (node.is_map()) text += to_scalar(child.key) + ": ";
    text += to_flow(child);
  }
  return node.is_map() ? '{' + text + '}' : '[' + text + ']';
}

}  // namespace gaitkeeper::runner::yaml
