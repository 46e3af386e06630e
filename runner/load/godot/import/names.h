#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace gaitkeeper::runner::godot {

/// Hands out each name once, numbering repeats from 2.
class NamePool {
 public:
  std::string claim(const std::string& name, std::string_view separator = {});

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> repeats_;
};

/// Each of the `forbidden` characters becomes an underscore.
[[nodiscard]] std::string replace_forbidden(std::string name, std::string_view forbidden);
inline constexpr std::string_view kNotInNodeNames = ".:@/\"%";
inline constexpr std::string_view kNotInClipNames = ".:@/\"%,[";
inline constexpr std::string_view kNotInBoneNames = ":/";

/// The name without an import hint, if it has that hint: `Run-loop`, `Run_Loop_2` or `$loopRun`.
[[nodiscard]] std::optional<std::string> without_hint(const std::string& name,
                                                      const std::string& hint);

}  // namespace gaitkeeper::runner::godot
