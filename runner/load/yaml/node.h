#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/diagnostic.h"

namespace gaitkeeper::runner::yaml {

enum class Kind : std::uint8_t { Null, Scalar, List, Map };

/// A YAML value with aliases and merges expanded. Scalars stay text until a reader says what is
/// due, so `no` and `010` are never guessed at.
struct Node {
  Kind kind{};
  sim::Source source;  ///< An empty value is at its key.
  std::string text;
  bool quoted{};
  std::string key;  ///< For a map's children; unique among them.
  sim::Source key_source;
  std::vector<Node> children;  ///< In file order.

  [[nodiscard]] bool is_null() const { return kind == Kind::Null; }
  [[nodiscard]] bool is_scalar() const { return kind == Kind::Scalar; }
  [[nodiscard]] bool is_list() const { return kind == Kind::List; }
  [[nodiscard]] bool is_map() const { return kind == Kind::Map; }

  /// A map's child, or null.
  [[nodiscard]] const Node* find(std::string_view name) const {
    if (!is_map()) return nullptr;
    for (const Node& child : children) {
      if (child.key == name) return &child;
    }
    return nullptr;
  }
};

/// `file` is the name that positions carry.
[[nodiscard]] Node parse(std::string_view bytes, const std::string& file);

[[nodiscard]] Node load(const std::filesystem::path& path, const sim::Source& named_at = {});

/// For telling what kind of file it is: null if it cannot be read. Whoever loads it says why.
[[nodiscard]] Node peek(const std::filesystem::path& path);

}  // namespace gaitkeeper::runner::yaml
