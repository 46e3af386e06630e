#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace gaitkeeper::sim {

/// A constant that the simulation carries for the game and never computes with: a key's argument.
struct Datum {
  enum class Kind : std::uint8_t { Null, Bool, Integer, Number, Text, List, Map };
  Kind kind{};
  double number{};           ///< 0 or 1 for `Bool`.
  std::string text;          ///< For a list, the engine's name for its type, if any: `Vector2`.
  std::vector<Datum> items;  ///< For a map, each key and then its value, sorted by key.

  bool operator==(const Datum&) const = default;
};

/// Equal only for equal data: `true, 3, 3.0, "hit", Vector2(1.0, 0.5), [1], {"a": null}`.
[[nodiscard]] std::string to_string(std::span<const Datum> data);

}  // namespace gaitkeeper::sim
