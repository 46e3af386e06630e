#include "runner/load/godot/import/names.h"

#include <fmt/core.h>

#include <algorithm>

#include "runner/system/text.h"

namespace gaitkeeper::runner::godot {

std::string NamePool::claim(const std::string& name, std::string_view separator) {
  std::string candidate = name;
  while (!taken_.insert(candidate).second) {
    candidate =
        fmt::format("{}{}{}", name, separator, 2 + repeats_[name + std::string(separator)]++);
  }
  return candidate;
}

std::string replace_forbidden(std::string name, std::string_view forbidden) {
  std::replace_if(
      name.begin(), name.end(), [&](char c) { return forbidden.find(c) != std::string_view::npos; },
      '_');
  return name;
}

std::optional<std::string> without_hint(const std::string& name, const std::string& hint) {
  // Modelling tools number their copies after the hint.
  const std::string stem = lower_case(name.substr(0, name.find_last_not_of("0123456789_ \t") + 1));
  std::string result = name;
  if (stem.find("$" + hint) != std::string::npos) {
    const std::size_t exact = name.find("$" + hint);
    return exact == std::string::npos ? result : result.erase(exact, hint.size() + 1);
  }
  if (!stem.ends_with("-" + hint) && !stem.ends_with("_" + hint)) return std::nullopt;
  return result.erase(stem.size() - hint.size() - 1, hint.size() + 1);
}

}  // namespace gaitkeeper::runner::godot
