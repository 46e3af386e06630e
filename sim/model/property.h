#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace gaitkeeper::sim {

/// What the clips have written to one of the game's properties: a flag, a sprite's frame, a colour.
struct PropertyValue {
  enum class Kind : std::uint8_t {
    Unset,  ///< Nothing has written it, and its value is not known.
    Null,
    Bool,
    Integer,
    Number,
    Text,    ///< A symbol in `Catalog::symbols`. Resources, arrays and the like are text too.
    Vector,  ///< Any value that is several numbers: a colour, a rectangle, a transform.
  };
  static constexpr int kMostParts = 16;

  Kind kind{};
  std::uint8_t size{1};  ///< More than 1 only for a vector.
  std::array<double, kMostParts> parts{};

  [[nodiscard]] std::span<const double> numbers() const { return {parts.data(), size}; }
  bool operator==(const PropertyValue&) const = default;
};

}  // namespace gaitkeeper::sim
